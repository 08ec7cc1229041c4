// A driver's bugs, new ones first, and then whatever else did not pass.

function bugItem(run, cause, withDiagram) {
  const rows = withDiagram && run.details[cause.simplest].rows;
  // A bug stands above the filter, so its list is not filtered.
  const listCases = () => narrowCases({...NO_FILTER, of: run.label, bug: cause.address});
  return el(
    `li.bug.of-${cause.mark}`,
    el('h4', cause.title),
    cause.origin && el('p.quiet', cause.origin),
    cause.explanation && el('p', cause.explanation),
    rows && laneDiagram(readRows(rows)),
    el(
      'p',
      badge(cause.mark, cause.statuses),
      ' ',
      button('.link.members', listCases, counted(cause.count, 'case')),
      el('span.quiet', ` ${cause.members}`),
    ),
    el(
      'p',
      button('.link.name', () => openCase(run, cause.simplest), dotted(data.names[cause.simplest])),
    ),
  );
}

// The rest is drawn on demand, as a badly broken driver can have thousands of causes.
function bugList(run, causes) {
  const SHOWN = 18,
    DIAGRAMS = 3;
  const item = cause => bugItem(run, cause, cause.unexpected && causes.indexOf(cause) < DIAGRAMS);
  const rest = causes.length > SHOWN && folded(`${figure(causes.length - SHOWN)} more`);
  const drawRest = () =>
    rest.append(
      el(
        'ul.bugs',
        causes.slice(SHOWN).map(cause => bugItem(run, cause)),
      ),
    );
  if (rest) rest.addEventListener('toggle', drawRest, {once: true});
  return [el('ul.bugs', causes.slice(0, SHOWN).map(item)), rest];
}

// What is not the driver's own starts folded, unless it fails the run.
function bugSections(run) {
  return data.kinds.map(({heading, own}, kind) => {
    const causes = run.causes.filter(cause => cause.kind === kind);
    if (!causes.length) return null;
    if (own) return [el('h3', heading), bugList(run, causes)];
    const section = folded(`${heading} (${figure(causes.length)})`, bugList(run, causes));
    section.open = causes.some(cause => cause.unexpected);
    return section;
  });
}
