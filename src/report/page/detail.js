// One result in full: the rule, a diagram of its lanes, their values, and the command.

const readRows = rows =>
  rows.map(([lane, active, wrong, input, expected, actual]) => ({
    lane,
    active,
    wrong,
    input,
    expected,
    actual,
  }));

function activeMask(rows) {
  const MAX_LANES = 128;
  if (rows.some(row => row.lane >= MAX_LANES)) return '';
  const mask = rows.reduce(
    (bits, row) => (row.active ? bits | (1n << BigInt(row.lane)) : bits),
    0n,
  );
  return `0x${mask.toString(16).padStart(Math.ceil(rows.length / 4), '0')}`;
}

function laneCaption(rows) {
  const [first, ...others] = rows.filter(row => row.wrong),
    mask = activeMask(rows);
  return [
    mask && `Active mask ${mask}. `,
    first && [
      `Lane ${first.lane} got `,
      el('code', first.actual || 'nothing'),
      '; expected ',
      el('code', first.expected || 'nothing'),
      '. ',
    ],
    others.length > 0 && `${counted(others.length, 'more lane')} marked.`,
  ];
}

function laneDiagram(rows) {
  const box = row =>
    el(
      `span.lane.${row.active ? 'active' : 'inactive'}${row.wrong ? '.marked' : ''}`,
      el('small', String(row.lane)),
      row.wrong ? '✕' : row.active ? '●' : '○',
    );
  return el(
    'figure',
    el('div.lanes', {'aria-hidden': true}, rows.map(box)),
    el('figcaption', laneCaption(rows)),
  );
}

function laneTable(rows, word) {
  const line = row =>
    el(
      `tr${row.wrong ? '.marked' : row.active ? '' : '.quiet'}`,
      rowHead(String(row.lane)),
      [row.active ? 'yes' : 'no', row.input, row.expected, row.actual].map(value =>
        el('td', value || '–'),
      ),
      el('td', row.wrong ? `✕ ${word}` : ''),
    );
  return el(
    'table.values',
    el(
      'thead',
      el(
        'tr',
        ['lane', 'active', 'input', 'expected', 'actual', 'verdict'].map(name => columnHead(name)),
      ),
    ),
    el('tbody', rows.map(line)),
  );
}

function showDetail(run, at) {
  const dialog = byId('detail'),
    outcome = outcomeOf(run, at),
    detail = run.details[at];
  const rows = detail.rows && readRows(detail.rows);
  dialog.replaceChildren(
    el(
      'div',
      el(
        'div.title',
        el('h2', {id: 'detail-title'}, data.names[at]),
        button('', () => dialog.close(), 'Close'),
      ),
      el('p', badge(outcome.mark, outcome.label), ` on ${run.label}`),
      facts([
        ['Rule', run.causes[outcome.cause].rule],
        ['Detail', detail.message],
        ['Where', detail.place],
        ['Repeat', commandBox(detail.command)],
      ]),
      rows && [
        laneDiagram(rows),
        el('p.quiet', '● active, ○ inactive, ✕ not as expected'),
        laneTable(rows, outcome.mark === 'warn' ? 'surprising' : 'wrong'),
      ],
      detail.trimmed &&
        el(
          'p.quiet',
          'This report has too many failures to hold every lane table. The command shows this one.',
        ),
      detail.output ? [el('h3', 'Driver output'), el('pre', detail.output)] : null,
    ),
  );
  dialog.showModal();
}
