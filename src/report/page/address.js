// What the page shows is all in its address, as in #filter=min&case=khr.min.reduce.i8&on=radv.
// Controls only change the address, so a reload, Back, Forward and a click take the same path.

const MOST_DRIVERS_BY_TYPE = 6;
const NO_FILTER = {filter: '', show: '', via: '', drivers: data.runs.map(run => run.label).join()};
// The list may be narrowed to a cell or a bug of one driver.
const WHOLE_LIST = {of: '', cell: '', bug: '', page: '1'};
const NO_DETAIL = {case: '', on: ''};
const DEFAULTS = {
  ...NO_FILTER,
  types: data.runs.length <= MOST_DRIVERS_BY_TYPE ? 'yes' : 'no',
  measure: 'instructions',
  ...WHOLE_LIST,
  ...NO_DETAIL,
};

// An address may come from another report, so whatever this one lacks takes its default.
function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1)),
    read = {};
  for (const [key, usual] of Object.entries(DEFAULTS)) {
    const value = given.get(key) ?? usual,
      choices = byId(key)?.options;
    read[key] = !choices || [...choices].some(choice => choice.value === value) ? value : usual;
  }
  if (read.drivers && !read.drivers.split(',').some(runLabelled)) read.drivers = DEFAULTS.drivers;
  return read;
}

let state = readAddress();
const focusAt = new Map();

// `replace` leaves no step for Back.
function go(changes, {replace = false} = {}) {
  const next = Object.entries({...state, ...changes});
  const hash = `#${new URLSearchParams(next.filter(([key, value]) => value !== DEFAULTS[key]))}`;
  if (hash === (location.hash || '#')) return;
  focusAt.set(location.hash, document.activeElement);
  history[replace ? 'replaceState' : 'pushState'](null, '', hash);
  followAddress();
}

function followAddress() {
  const before = state;
  state = readAddress();
  draw((...keys) => keys.some(key => state[key] !== before[key]));
}

window.onpopstate = () => {
  followAddress();
  focusAt.get(location.hash)?.focus({preventScroll: true});
};
