// Code size: a column for each compiler, GPU generation and subgroup size.

function costColumns(runs) {
  const columns = runs.flatMap(run => {
    const sizes = new Map();
    for (const cost of run.costs) entry(sizes, cost.size, () => new Map()).set(cost.at, cost);
    // A selector such as "radv-llvm:gfx9" ends with the generation.
    const generation = run.selector.split(':')[1] ?? '';
    const compiler = generation ? run.label.replace(`-${generation}`, '') : run.label;
    return [...sizes].map(([size, costs]) => ({
      group: `${generation} wave${size}`.trim(),
      compiler,
      costs,
    }));
  });
  return columns.sort(
    (a, b) => naturalOrder(a.group, b.group) || naturalOrder(a.compiler, b.compiler),
  );
}

function costRow(name, counts) {
  const measured = counts.filter(count => count !== undefined);
  const least = Math.min(...measured),
    most = Math.max(...measured);
  const cell = count =>
    count === undefined
      ? el('td.count.quiet', '–')
      : el(
          `td.count.bar${count === least && least < most ? '.least' : ''}`,
          {style: `--share: ${(100 * count) / (most || 1)}%`},
          figure(count),
        );
  return el('tr', rowHead(dotted(name)), counts.map(cell));
}

function drawCosts(runs, cases) {
  const columns = costColumns(runs),
    {measure} = state;
  const rows = cases.filter(at => columns.some(column => column.costs.has(at)));
  if (!rows.length) {
    byId('cost-table').replaceChildren(el('p', 'No measured case matches.'));
    return;
  }
  const shared = rows.filter(at => columns.every(column => column.costs.has(at)));
  const total = column => shared.reduce((sum, at) => sum + column.costs.get(at)[measure], 0);
  const groups = [...new Set(columns.map(column => column.group))];
  const span = group => columns.filter(column => column.group === group).length;
  byId('cost-table').replaceChildren(
    el(
      'table.list.costs',
      el('colgroup'),
      groups.map(group => el('colgroup', {span: span(group)})),
      el(
        'thead',
        el(
          'tr',
          el('td'),
          groups.map(group => el('th', {scope: 'colgroup', colspan: span(group)}, group)),
        ),
        el(
          'tr',
          columnHead('shader'),
          columns.map(column => columnHead(column.compiler)),
        ),
      ),
      el(
        'tbody',
        shared.length > 1 &&
          costRow(`sum of the ${figure(shared.length)} in every column`, columns.map(total)),
        rows.map(at =>
          costRow(
            data.names[at].replace('codegen.cost.', ''),
            columns.map(column => column.costs.get(at)?.[measure]),
          ),
        ),
      ),
    ),
  );
}
