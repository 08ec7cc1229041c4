// Connects the controls to the views.

const MOST_DRIVERS_BY_TYPE = 6;
const driverBoxes = data.runs.map(() =>
  el('input', {type: 'checkbox', checked: '', onchange: applyFilter}),
);

const readFilter = () => ({
  runs: data.runs.filter((run, i) => driverBoxes[i].checked),
  pattern: byId('pattern').value,
  show: byId('show').value,
  via: byId('via').value,
});

function applyFilter() {
  const filter = readFilter(),
    cases = matchingCases(filter);
  byId('matched').value = `${figure(cases.length)} of ${counted(data.names.length, 'case')}`;
  drawHeatMaps(filter, cases);
  drawCases(filter, cases);
  drawCosts(filter, cases);
}

function resetFilter() {
  byId('filter').reset();
  for (const box of driverBoxes) box.checked = true;
  applyFilter();
}

function connectControls() {
  const TYPING_PAUSE_MS = 120;
  let typing;
  byId('pattern').oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(applyFilter, TYPING_PAUSE_MS);
  };
  byId('filter').onsubmit = event => {
    event.preventDefault();
    clearTimeout(typing);
    applyFilter();
  };
  byId('show').onchange = byId('via').onchange = applyFilter;
  byId('measure').onchange = () => drawCosts(list, list.matching);
  byId('by-type').onchange = applyFilter;
  byId('reset').onclick = resetFilter;
  byId('previous').onclick = () => drawPage(list.page - 1);
  byId('next').onclick = () => drawPage(list.page + 1);
  byId('detail').onclick = event => {
    if (event.target === event.currentTarget) event.target.close();
  };
  document.onkeydown = event => {
    if (event.key !== '/' || event.target === byId('pattern') || byId('detail').open) return;
    event.preventDefault();
    byId('pattern').focus();
  };
}

document.title = `wavects: ${data.runs.length > 1 ? counted(data.runs.length, 'run') : data.runs[0].label}`;
byId('notice').append(data.notice);
byId('verdicts').append(...data.runs.map(verdictCard));
byId('legend').append(...Object.entries(MARKS).map(([mark, {meaning}]) => badge(mark, meaning)));
byId('drivers').append(...data.runs.map((run, i) => el('label', driverBoxes[i], run.label)));
byId('drivers').hidden = document.querySelector('[value=differences]').disabled =
  data.runs.length === 1;
byId('costs').hidden = byId('costs-link').hidden = !data.runs.some(run => run.costs.length);
byId('by-type').checked = data.runs.length <= MOST_DRIVERS_BY_TYPE;
connectControls();
applyFilter();
