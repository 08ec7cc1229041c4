// A card for each driver: its bugs, what it is, what it supports, and how to repeat the run.

const MOST_OPEN_CARDS = 6;

function familyTable([head, ...rows]) {
  const cell = value =>
    typeof value === 'string'
      ? el('td', value)
      : el(`td.count${value ? '' : '.quiet'}`, figure(value));
  return el(
    'div.scroll',
    el(
      'table.families',
      el(
        'thead',
        el(
          'tr',
          head.map(name => columnHead(name)),
        ),
      ),
      el(
        'tbody',
        rows.map(([family, ...rest]) => el(`tr.${rest[0]}`, rowHead(family), rest.map(cell))),
      ),
    ),
  );
}

function support(run) {
  const shortName = name =>
    name.replace(/^VK_SUBGROUP_FEATURE_(.*)_BIT$/, (_, word) => word.toLowerCase());
  const names = has =>
    Object.keys(run.features)
      .filter(name => run.features[name] === has)
      .map(shortName);
  const skips = run.causes.filter(cause => cause.mark === 'skip');
  return [
    el('h3', 'What it supports'),
    el('p.features', names(true).join(', ') || 'No subgroup feature.'),
    folded(
      `Lacks ${counted(names(false).length, 'feature')}`,
      el('p.features', names(false).join(', ')),
    ),
    skips.length > 0 &&
      folded(
        `Skipped ${counted(
          skips.reduce((sum, cause) => sum + cause.count, 0),
          'case',
        )}`,
        el(
          'ul',
          skips.map(cause => el('li', `${figure(cause.count)}: ${cause.title}`)),
        ),
      ),
  ];
}

function aboutTheRun(run) {
  return folded(
    'Device, command and counts',
    el(
      'div.columns',
      el(
        'div',
        facts([
          ['Device', run.device],
          ['Vulkan', `${run.vulkan}, subgroup size ${run.sizes}`],
          ['Run', run.tools],
          ['Repeat', commandBox(run.command)],
        ]),
        support(run),
      ),
      familyTable(run.families),
    ),
  );
}

const verdictOf = run => [
  badge(run.mark, run.standing),
  run.emulated && el('span.tag', 'emulated'),
  el('span.verdict', run.bugs && [el('b', run.bugs), ' '], run.verdict),
];

function verdictCard(run) {
  return el(
    'details.card',
    (data.runs.length <= MOST_OPEN_CARDS || run.mark === 'wrong') && {open: ''},
    el('summary', el('h2', run.label), verdictOf(run)),
    run.gaps.map(gap => el('p.gap', el('b', 'Incomplete. '), gap)),
    bugSections(run),
    run.asides && el('p.asides.quiet', run.asides),
    aboutTheRun(run),
  );
}

// Open cards fill several screens, so a line for each driver comes first.
function drawVerdicts() {
  const cards = data.runs.map(verdictCard);
  const line = (run, i) => {
    const show = () => {
      cards[i].open = true;
      jumpTo(cards[i]);
    };
    return el('li', button('.link.driver', show, run.label), verdictOf(run));
  };
  if (cards.length > 1 && cards.some(card => card.open))
    byId('bugs').append(el('ul.panel.overview', data.runs.map(line)));
  byId('bugs').append(...cards);
}
