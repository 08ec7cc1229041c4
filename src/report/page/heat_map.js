// Operator by type: a table for each family, with drivers side by side, and each via on its own.

const VIAS = {
  native: ['Native', 'The device ran these operations itself.'],
  emulated: [
    'Emulated',
    'The driver compiled these, and wavects’ interpreter ran the machine code. No GPU did.',
  ],
  oracle: ['Oracle', 'Only the CPU oracle ran these shaders. No driver did.'],
  lowered: [
    'Lowered',
    'The device lacks these operations, so they were rewritten with KHR ones. They do not count towards its verdict.',
  ],
};

function entry(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

// With many drivers, one column each makes them easier to compare.
const columnOf = spot => (byId('by-type').checked ? spot.scalar : '');

// via -> family -> {runs, scalars, ops: op -> "run scalar" -> count by mark}
function tallyCells(runs, cases, onlyVia) {
  const vias = new Map();
  for (const run of runs) {
    // Cases far outnumber pairs of a spot and an outcome, so count those first.
    const pairs = new Map(),
      width = run.outcomes.length;
    for (const at of cases) {
      if (run.outcomeOf[at] === null) continue;
      const pair = data.spotOf[at] * width + run.outcomeOf[at];
      pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
    }
    for (const [pair, count] of pairs) {
      const spot = data.spots[Math.floor(pair / width)],
        {via, mark} = run.outcomes[pair % width];
      if (onlyVia && via !== onlyVia) continue;
      const family = entry(
        entry(vias, via, () => new Map()),
        spot.family,
        () => ({name: spot.family, via, runs: new Set(), scalars: new Set(), ops: new Map()}),
      );
      family.runs.add(run);
      family.scalars.add(columnOf(spot));
      const row = entry(family.ops, spot.op, () => new Map());
      const cell = entry(row, `${run.label} ${columnOf(spot)}`, () => ({}));
      cell[mark] = (cell[mark] ?? 0) + count;
    }
  }
  return vias;
}

// Integers by width, then floats by width, then bool, then cases without a type.
function scalarOrder(a, b) {
  const kind = name => (name ? ({f: 1, b: 2}[name[0]] ?? 0) : 3);
  const key = name => `${kind(name)} ${name.slice(1)} ${name}`;
  return naturalOrder(key(a), key(b));
}

function heatCell(family, op, run, scalar) {
  const counts = family.ops.get(op).get(`${run.label} ${scalar}`);
  if (!counts) return el('td');
  const marks = Object.keys(MARKS).filter(mark => counts[mark]),
    [worst] = marks;
  const place = `${family.name}.${op} ${scalar}`.trim() + `, ${family.via}`;
  const title =
    `${place} on ${run.label}: ` +
    marks.map(mark => `${figure(counts[mark])} ${MARKS[mark].meaning}`).join('; ');
  const share = counts[worst] / marks.reduce((sum, mark) => sum + counts[mark], 0);
  const listCases = () =>
    narrowCases(place, at => {
      const spot = spotOf(at);
      return (
        spot.family === family.name &&
        spot.op === op &&
        columnOf(spot) === scalar &&
        outcomeOf(run, at)?.via === family.via
      );
    });
  const count = counts[worst] < 1000 ? counts[worst] : `${Math.round(counts[worst] / 1000)}k`;
  return el(
    'td',
    button(
      `.cell.${worst}${share > 0.5 ? '.most' : ''}`,
      listCases,
      {title, 'aria-label': title, tabindex: -1},
      MARKS[worst].symbol + (isFinding({mark: worst}) ? ` ${count}` : ''),
    ),
  );
}

// A table is one stop for the Tab key, and arrow keys move within it.
function moveInTable(event) {
  const step = {ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0]}[
    event.key
  ];
  if (!step) return;
  event.preventDefault();
  const cell = event.target.parentNode,
    rows = event.currentTarget.rows;
  let row = cell.parentNode.sectionRowIndex,
    column = cell.cellIndex,
    next;
  do {
    next = rows[(row += step[0])]?.cells[(column += step[1])];
  } while (next && !next.firstElementChild);
  if (!next) return;
  event.target.tabIndex = -1;
  next.firstElementChild.tabIndex = 0;
  next.firstElementChild.focus();
}

function heatTable(family) {
  const runs = [...family.runs],
    scalars = [...family.scalars].sort(scalarOrder);
  const row = op =>
    el(
      'tr',
      rowHead(op || '–'),
      runs.map(run => scalars.map(scalar => heatCell(family, op, run, scalar))),
    );
  const byType = byId('by-type').checked;
  const driverHead = run =>
    el('th.driver', {scope: 'colgroup', colspan: scalars.length}, el('span', run.label));
  const typeHeads = () => scalars.map(scalar => columnHead(scalar || 'none'));
  const table = el(
    `table.heat.${byType ? 'by-type' : 'by-driver'}`,
    el('caption', family.name),
    el('colgroup'),
    runs.map(() => el('colgroup', {span: scalars.length})),
    el(
      'thead',
      data.runs.length > 1 && el('tr', el('td'), runs.map(driverHead)),
      byType && el('tr', el('td'), runs.map(typeHeads)),
    ),
    el('tbody', {onkeydown: moveInTable}, [...family.ops.keys()].sort(naturalOrder).map(row)),
  );
  table.querySelector('button').tabIndex = 0;
  return el('div.scroll', table);
}

function drawHeatMaps(filter, cases) {
  const vias = tallyCells(filter.runs, cases, filter.via);
  const panel = via =>
    el(
      `div.panel.${via}`,
      el('h3', VIAS[via][0], el('span.quiet', ` ${VIAS[via][1]}`)),
      el(
        'div.tables',
        [...vias.get(via).values()].sort((a, b) => b.ops.size - a.ops.size).map(heatTable),
      ),
    );
  byId('maps').replaceChildren(
    ...Object.keys(VIAS)
      .filter(via => vias.has(via))
      .map(panel),
  );
}
