// A card for each driver: what it is, what it supports, what it gets wrong, and how to repeat it.

function causeItem(run, cause, rank, withDiagram) {
  const rows = withDiagram && run.details[cause.simplest].rows;
  const listCases = () =>
    narrowCases(
      `${cause.label} on ${run.label}: ${cause.reason}`,
      at => outcomeOf(run, at)?.cause === rank,
      true,
    );
  return el(
    'li',
    el(
      'p',
      badge(cause.mark, cause.label),
      ' ',
      button('.link', listCases, counted(cause.count, 'case')),
      el('span.quiet', ` ${cause.members}`),
    ),
    el('p', cause.reason),
    el(
      'p',
      button('.link.name', () => showDetail(run, cause.simplest), data.names[cause.simplest]),
    ),
    rows && laneDiagram(readRows(rows)),
  );
}

const folded = (title, ...parts) => el('details', el('summary', title), parts);

// The rest is drawn on demand, as a badly broken driver can have thousands of causes.
function causeList(run, title, belongs) {
  const SHOWN = 4,
    DIAGRAMS = 2;
  const ranks = [...run.causes.keys()].filter(rank => belongs(run.causes[rank]));
  if (!ranks.length) return null;
  const items = some =>
    el(
      'ul.causes',
      some.map(rank =>
        causeItem(
          run,
          run.causes[rank],
          rank,
          rank < DIAGRAMS && run.causes[rank].via !== 'lowered',
        ),
      ),
    );
  const rest = ranks.length > SHOWN && folded(counted(ranks.length - SHOWN, 'more cause'));
  if (rest)
    rest.addEventListener('toggle', () => rest.append(items(ranks.slice(SHOWN))), {once: true});
  return [el('h3', title), items(ranks.slice(0, SHOWN)), rest];
}

function findings(run) {
  const isFault = cause => cause.mark === 'wrong' || cause.mark === 'known';
  const isOwnFault = cause => isFault(cause) && cause.via !== 'lowered';
  return el(
    'div',
    run.asides ? el('p.asides', run.asides) : null,
    causeList(run, 'What it gets wrong', isOwnFault) || [
      el('h3', 'What it gets wrong'),
      el('p', 'No fault was found.'),
    ],
    causeList(
      run,
      'Wrong when lowered, counted apart',
      cause => isFault(cause) && !isOwnFault(cause),
    ),
    causeList(run, 'Not the driver’s fault', cause => cause.mark === 'unjudged'),
    causeList(run, 'Allowed, but surprising', cause => cause.mark === 'warn'),
  );
}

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
          skips.map(cause => el('li', `${figure(cause.count)}: ${cause.reason}`)),
        ),
      ),
  ];
}

function verdictCard(run) {
  const MOST_OPEN = 2;
  return el(
    'details.card',
    data.runs.length <= MOST_OPEN && {open: ''},
    el(
      'summary',
      el('h2', run.label),
      badge(run.mark, run.standing),
      run.emulated && el('span.tag', 'emulated'),
      el('span.verdict', run.verdict),
    ),
    run.gaps.map(gap => el('p.gap', el('b', 'Incomplete. '), gap)),
    el(
      'div.columns',
      findings(run),
      el(
        'div',
        facts([
          ['Device', run.device],
          ['Vulkan', `${run.vulkan}, subgroup size ${run.sizes}`],
          ['Run', run.tools],
          ['Repeat', commandBox(run.command)],
        ]),
        familyTable(run.families),
        support(run),
      ),
    ),
  );
}
