// The list of cases, a page at a time so that its cost does not grow with the run.

const PAGE_SIZE = 40;
const list = {runs: [], shown: [], page: 1};

function outcomeCell(run, at) {
  // A narrow screen has no room for the table's head, so each cell names its driver.
  return el('td', list.runs.length > 1 && {'data-driver': run.label}, outcomeBadge(run, at));
}

function caseTable(cases) {
  const [alone] = list.runs.length === 1 ? list.runs : [];
  const reason = at =>
    causesOf(alone, at)
      .map(cause => cause.title)
      .join('; ');
  const row = at =>
    el(
      'tr',
      rowHead(dotted(data.names[at])),
      list.runs.map(run => outcomeCell(run, at)),
      alone && el('td.reason', reason(at)),
    );
  return el(
    'table.list.cases',
    el(
      'thead',
      el(
        'tr',
        columnHead('case'),
        list.runs.map(run => columnHead(run.label)),
        alone && columnHead('reason'),
      ),
    ),
    el('tbody', cases.map(row)),
  );
}

function drawPage() {
  const pages = Math.max(1, Math.ceil(list.shown.length / PAGE_SIZE));
  list.page = Math.min(Math.max(parseInt(state.page) || 1, 1), pages);
  const cases = list.shown.slice((list.page - 1) * PAGE_SIZE, list.page * PAGE_SIZE);
  byId('case-table').replaceChildren(cases.length ? caseTable(cases) : el('p', 'No case matches.'));
  byId('page-number').value = `Page ${figure(list.page)} of ${figure(pages)}`;
  byId('pager').hidden = pages === 1;
  // Unlike `disabled`, this lets a button keep the focus.
  byId('previous').ariaDisabled = list.page === 1;
  byId('next').ariaDisabled = list.page === pages;
}

function turnPage(event, step) {
  if (event.currentTarget.ariaDisabled !== 'true') go({page: String(list.page + step)});
}

// The worst come first, and of those, the driver's own before lowered ones.
function worstFirst(runs, cases) {
  const marks = Object.keys(data.marks),
    groups = [];
  const rankOf = outcome => 2 * marks.indexOf(outcome.mark) + (outcome.via === 'lowered');
  const ranks = runs.map(run => run.outcomes.map(rankOf));
  for (const at of cases) {
    const worst = Math.min(...runs.map((run, i) => ranks[i][run.outcomeOf[at]] ?? Infinity));
    (groups[worst] ??= []).push(at);
  }
  return groups.flat();
}

// The cell or the bug that the address names, if this report has it.
function narrowing() {
  const run = runLabelled(state.of);
  const cause = run?.causes.find(cause => cause.address === state.bug);
  if (cause) return {run, title: cause.title, holds: at => causesOf(run, at).includes(cause)};
  if (!run || !state.cell) return null;
  const holds = at =>
    outcomeOf(run, at) && cellName(spotOf(at), outcomeOf(run, at).via) === state.cell;
  return {run, title: state.cell, holds};
}

function drawCases(runs, cases) {
  const narrowed = narrowing();
  list.runs = narrowed ? [narrowed.run] : runs;
  list.shown = worstFirst(list.runs, narrowed ? cases.filter(narrowed.holds) : cases);
  byId('narrowed').hidden = !narrowed;
  if (narrowed)
    byId('narrowed-to').textContent =
      `${counted(list.shown.length, 'case')} on ${narrowed.run.label}: ${narrowed.title}`;
}

function narrowCases(changes) {
  go({...WHOLE_LIST, ...changes});
  jumpTo(byId('cases'));
}
