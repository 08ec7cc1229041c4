// Connects the controls to the address, and the address to the views.

const driverBoxes = data.runs.map(run => el('input', {type: 'checkbox', value: run.label}));
const matching = {runs: [], cases: []};

function drawFilter() {
  const labels = state.drivers.split(',');
  for (const box of driverBoxes) box.checked = labels.includes(box.value);
  // Setting even the same text would move the caret.
  for (const key of ['filter', 'show', 'via'])
    if (byId(key).value !== state[key]) byId(key).value = state[key];
  matching.runs = data.runs.filter(run => labels.includes(run.label));
  matching.cases = matchingCases(matching.runs, state);
  byId('matched').value =
    `${figure(matching.cases.length)} of ${counted(data.names.length, 'case')}`;
}

// Only what changed is drawn again, so that the rest keeps its focus and its scroll position.
function draw(changed) {
  const filtered = changed(...Object.keys(NO_FILTER));
  const listed = filtered || changed('types', 'of', 'cell', 'bug');
  byId('types').checked = byType();
  byId('measure').value = state.measure;
  if (filtered) drawFilter();
  if (filtered || changed('types')) drawHeatMaps(matching.runs, matching.cases);
  if (filtered || changed('measure')) drawCosts(matching.runs, matching.cases);
  if (listed) drawCases(matching.runs, matching.cases);
  if (listed || changed('page')) drawPage();
  if (changed('case', 'on')) drawDetail();
}

// All that is typed in one go is one step for Back.
function connectTyping() {
  const PAUSE_MS = 120,
    field = byId('filter');
  let timer, typed;
  const apply = () => {
    clearTimeout(timer);
    if (field.value === state.filter) return;
    go({...WHOLE_LIST, filter: field.value}, {replace: typed === location.hash});
    typed = location.hash;
  };
  const finish = () => {
    apply();
    typed = undefined;
  };
  field.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(apply, PAUSE_MS);
  };
  field.onblur = finish;
  byId('search').onsubmit = event => {
    event.preventDefault();
    finish();
  };
  document.onkeydown = event => {
    if (event.key !== '/' || event.target === field || byId('detail').open) return;
    event.preventDefault();
    field.focus();
  };
}

function connectControls() {
  const chosenDrivers = () => driverBoxes.filter(box => box.checked).map(box => box.value);
  for (const key of ['show', 'via'])
    byId(key).onchange = event => go({...WHOLE_LIST, [key]: event.target.value});
  byId('drivers').onchange = () => go({...WHOLE_LIST, drivers: chosenDrivers().join()});
  byId('types').onchange = event => go({...WHOLE_LIST, types: event.target.checked ? 'yes' : 'no'});
  byId('measure').onchange = event => go({measure: event.target.value});
  byId('clear').onclick = () => go({...WHOLE_LIST, ...NO_FILTER});
  byId('widen').onclick = () => narrowCases({});
  byId('previous').onclick = event => turnPage(event, -1);
  byId('next').onclick = event => turnPage(event, 1);
  // Following such a link would put its own name in place of the address.
  for (const link of document.querySelectorAll('nav a'))
    link.onclick = event => {
      event.preventDefault();
      jumpTo(document.querySelector(link.hash));
    };
}

document.title = `wavects: ${data.runs.length > 1 ? counted(data.runs.length, 'run') : data.runs[0].label}`;
byId('notice').append(data.notice);
drawVerdicts();
byId('legend').append(
  ...Object.entries(data.marks).map(([mark, {meaning}]) => badge(mark, meaning)),
);
byId('drivers').append(...data.runs.map((run, i) => el('label', driverBoxes[i], run.label)));
byId('drivers').hidden = document.querySelector('[value=differences]').disabled =
  data.runs.length === 1;
byId('costs').hidden = byId('costs-link').hidden = !data.runs.some(run => run.costs.length);
connectTyping();
connectControls();
connectDetail();
draw(() => true);
// Whoever was sent a filter or a list wants to see that, and not the top of the page.
if (narrowing() || state.page !== DEFAULTS.page) byId('cases').scrollIntoView();
else if (Object.keys(NO_FILTER).some(key => state[key] !== DEFAULTS[key]))
  byId('search').scrollIntoView();
