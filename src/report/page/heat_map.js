// Operator by type: a table for each family, with drivers side by side, and each via on its own.

const VIAS = {
  native: ['Native', 'The device ran these operations itself.'],
  emulated: [
    'Emulated',
    'The driver compiled these, and wavects’ interpreter ran the machine code. No GPU did.',
  ],
  compiled: ['Compiled, not run', 'The driver only compiled these. No value was checked.'],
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
const byType = () => state.types === 'yes';
const columnOf = spot => (byType() ? spot.scalar : '');
// As in "khr.add i32, native".
const cellName = (spot, via) =>
  `${spot.family}${spot.op && '.'}${spot.op} ${columnOf(spot)}`.trim() + `, ${via}`;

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
  const marks = Object.keys(data.marks).filter(mark => counts[mark]),
    [worst] = marks;
  const place = cellName({family: family.name, op, scalar}, family.via);
  const title =
    `${place} on ${run.label}: ` +
    marks.map(mark => `${figure(counts[mark])} ${data.marks[mark].meaning}`).join('; ');
  const share = counts[worst] / marks.reduce((sum, mark) => sum + counts[mark], 0);
  const listCases = () => narrowCases({of: run.label, cell: place});
  const count = counts[worst] < 1000 ? counts[worst] : `${Math.round(counts[worst] / 1000)}k`;
  return el(
    'td',
    button(
      `.cell.${worst}${share > 0.5 ? '.most' : ''}`,
      listCases,
      {title, 'aria-label': title, tabindex: -1},
      data.marks[worst].symbol + (isFinding({mark: worst}) ? ` ${count}` : ''),
    ),
  );
}

// Tables have holes. Left and right go on in the next row, and up and down take the nearest cell of
// the next row, so that no cell is out of reach.
function neighbour(cell, key, body) {
  const cells = [...body.querySelectorAll('.cell')];
  const across = {ArrowLeft: -1, ArrowRight: 1}[key];
  if (across) return cells[cells.indexOf(cell) + across];
  const row = body.rows[cell.closest('tr').sectionRowIndex + (key === 'ArrowUp' ? -1 : 1)];
  const distance = other => Math.abs(other.parentNode.cellIndex - cell.parentNode.cellIndex);
  return row && [...row.querySelectorAll('.cell')].sort((a, b) => distance(a) - distance(b))[0];
}

function moveInTable(event) {
  // With Alt, these keys are Back and Forward.
  if (!event.key.startsWith('Arrow') || event.altKey || event.metaKey) return;
  event.preventDefault();
  neighbour(event.target, event.key, event.currentTarget)?.focus();
}

// A table is one stop for the Tab key: the cell that last had the focus.
function keepTabStop(event) {
  const body = event.currentTarget,
    cell = event.target;
  body.querySelector('[tabindex="0"]').tabIndex = -1;
  cell.tabIndex = 0;
  if (cell.matches(':focus-visible')) reveal(cell);
}

// The browser is content with part of a cell, even if the operators' column lies over it.
function reveal(cell) {
  cell.scrollIntoView({block: 'nearest', inline: 'nearest'});
  const head = cell.closest('tr').cells[0];
  const covered = head.getBoundingClientRect().right - cell.getBoundingClientRect().left;
  if (covered > 0) cell.closest('.scroll').scrollLeft -= covered;
}

function heatTable(family) {
  const runs = [...family.runs],
    scalars = [...family.scalars].sort(scalarOrder);
  const row = op =>
    el(
      'tr',
      rowHead(op || 'all'),
      runs.map(run => scalars.map(scalar => heatCell(family, op, run, scalar))),
    );
  const driverHead = run =>
    el('th.driver', {scope: 'colgroup', colspan: scalars.length}, el('span', run.label));
  const typeHeads = () => scalars.map(scalar => columnHead(scalar || 'none'));
  const table = el(
    `table.heat.${byType() ? 'by-type' : 'by-driver'}`,
    el('caption', family.name),
    el('colgroup'),
    runs.map(() => el('colgroup', {span: scalars.length})),
    el(
      'thead',
      data.runs.length > 1 && el('tr', el('td'), runs.map(driverHead)),
      byType() && el('tr', el('td'), runs.map(typeHeads)),
    ),
    el('tbody', {onkeydown: moveInTable}, [...family.ops.keys()].sort(naturalOrder).map(row)),
  );
  table.querySelector('button').tabIndex = 0;
  table.tBodies[0].addEventListener('focusin', keepTabStop);
  return el('div.scroll', table);
}

function drawHeatMaps(runs, cases) {
  const vias = tallyCells(runs, cases, state.via);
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
