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
      el('code', wholeWords(first.actual || 'nothing')),
      '; expected ',
      el('code', wholeWords(first.expected || 'nothing')),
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
        el('td', wholeWords(value || '–')),
      ),
      el('td', row.wrong && el('span.word', `✕ ${word}`)),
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

const openCase = (run, at) => go({case: data.names[at], on: run.label});

// A button, if there is more to see.
function outcomeBadge(run, at) {
  const outcome = outcomeOf(run, at);
  if (!outcome) return el('span.quiet', 'not run');
  const label = badge(outcome.mark, outcome.label);
  label.title = causesOf(run, at)[0]?.title ?? '';
  return isFinding(outcome) ? button('.bare', () => openCase(run, at), label) : label;
}

function detailFacts(run, at) {
  const detail = run.details[at],
    others = data.runs.filter(other => other !== run);
  const bug = cause => [
    'Bug',
    [el('b', cause.title), el('span.quiet', ` ${cause.origin}\n`), cause.explanation],
  ];
  return facts([
    ...causesOf(run, at)
      .filter(cause => cause.origin)
      .map(bug),
    ['Rule', outcomeOf(run, at).rule],
    ['Detail', detail.message],
    ['Where', detail.place],
    ['Repeat', commandBox(detail.command)],
    [
      'Others',
      others.length > 0 &&
        others.map(other => el('span.other', `${other.label} `, outcomeBadge(other, at))),
    ],
  ]);
}

function detailBody(run, at) {
  const outcome = outcomeOf(run, at),
    detail = run.details[at];
  const rows = detail.rows && readRows(detail.rows);
  return [
    el('p', badge(outcome.mark, outcome.label), ` on ${run.label}`),
    detailFacts(run, at),
    rows && [
      laneDiagram(rows),
      el('p.quiet', '● active, ○ inactive, ✕ not as expected'),
      el('div.scroll', laneTable(rows, outcome.mark === 'warn' ? 'surprising' : 'wrong')),
    ],
    detail.trimmed &&
      el(
        'p.quiet',
        'This report has too many failures to hold every lane table. The command shows this one.',
      ),
    detail.output && [el('h3', 'Driver output'), el('pre', detail.output)],
  ];
}

function drawDetail() {
  const dialog = byId('detail'),
    run = runLabelled(state.on),
    at = data.names.indexOf(state.case);
  if (!run?.details[at]) {
    dialog.close();
    return;
  }
  byId('detail-title').replaceChildren(el('span', dotted(state.case)));
  byId('detail-body').replaceChildren(el('div', detailBody(run, at)));
  if (!dialog.open) dialog.showModal();
  byId('close').focus();
}

function connectDetail() {
  const dialog = byId('detail');
  byId('close').onclick = () => go(NO_DETAIL);
  dialog.onclick = event => {
    if (event.target === dialog) go(NO_DETAIL);
  };
  // Escape closes it without asking.
  dialog.onclose = () => {
    if (!dialog.open && state.case) go(NO_DETAIL);
  };
}
