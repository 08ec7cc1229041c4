// The list of cases, a page at a time so that its cost does not grow with the run.

const PAGE_SIZE = 40;
const list = {runs: [], matching: [], shown: [], page: 0};

function outcomeCell(run, at) {
  const outcome = outcomeOf(run, at);
  if (!outcome) return el('td.quiet', 'not run');
  const label = badge(outcome.mark, outcome.label);
  return el(
    'td',
    {title: outcome.reason},
    isFinding(outcome) ? button('.bare', () => showDetail(run, at), label) : label,
  );
}

function drawPage(page) {
  const pages = Math.max(1, Math.ceil(list.shown.length / PAGE_SIZE)),
    alone = list.runs.length === 1;
  list.page = Math.min(Math.max(page, 0), pages - 1);
  const row = at =>
    el(
      'tr',
      rowHead(data.names[at]),
      list.runs.map(run => outcomeCell(run, at)),
      alone && el('td.reason', outcomeOf(list.runs[0], at)?.reason),
    );
  byId('case-table').replaceChildren(
    !list.shown.length
      ? el('p', 'No case matches.')
      : el(
          'table.list',
          el(
            'thead',
            el(
              'tr',
              columnHead('case'),
              list.runs.map(run => columnHead(run.label)),
              alone && columnHead('reason'),
            ),
          ),
          el(
            'tbody',
            list.shown.slice(list.page * PAGE_SIZE, (list.page + 1) * PAGE_SIZE).map(row),
          ),
        ),
  );
  byId('page').value = `Page ${figure(list.page + 1)} of ${figure(pages)}`;
  byId('pager').hidden = pages === 1;
}

// The worst come first, and of those, the driver's own before lowered ones.
function showCases(cases) {
  const marks = Object.keys(MARKS),
    groups = [];
  const rankOf = outcome => 2 * marks.indexOf(outcome.mark) + (outcome.via === 'lowered');
  const ranks = list.runs.map(run => run.outcomes.map(rankOf));
  for (const at of cases) {
    const worst = Math.min(...list.runs.map((run, i) => ranks[i][run.outcomeOf[at]] ?? Infinity));
    (groups[worst] ??= []).push(at);
  }
  list.shown = groups.flat();
  drawPage(0);
}

function drawCases(filter, cases) {
  Object.assign(list, {runs: filter.runs, matching: cases});
  byId('narrowed').replaceChildren();
  showCases(cases);
}

// Lists only a cell's or a cause's cases. A cause stands above the filter, so it clears that first.
function narrowCases(description, belongs, clearsFilter) {
  if (clearsFilter) resetFilter();
  const focusTitle = () => byId('cases-title').focus({preventScroll: true});
  const widen = () => {
    drawCases(list, list.matching);
    focusTitle();
  };
  showCases(list.matching.filter(belongs));
  byId('narrowed').replaceChildren(
    `${counted(list.shown.length, 'case')} of ${description} `,
    button('', widen, 'Show all'),
  );
  focusTitle();
  byId('cases').scrollIntoView();
}
