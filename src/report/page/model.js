// The results and the filter. A case is a position in data.names.

const data = JSON.parse(byId('data').textContent);
const naturalOrder = new Intl.Collator('en', {numeric: true}).compare;

// Undefined where the run lacks the case.
const outcomeOf = (run, at) => run.outcomes[run.outcomeOf[at]];
const spotOf = at => data.spots[data.spotOf[at]];
const causesOf = (run, at) => outcomeOf(run, at)?.causes.map(rank => run.causes[rank]) ?? [];
const runLabelled = label => data.runs.find(run => run.label === label);
const isFinding = outcome => !['pass', 'compiled-only', 'skip'].includes(outcome.mark);

// Unlike a regular expression, this can't take exponential time on a pattern with many stars.
function globMatcher(glob) {
  const pieces = glob.split('*');
  if (pieces.length === 1) return name => name.includes(glob);
  const first = pieces.shift(),
    last = pieces.pop();
  return name => {
    let from = first.length;
    for (const piece of pieces) {
      const found = name.indexOf(piece, from);
      if (found < 0) return false;
      from = found + piece.length;
    }
    return name.startsWith(first) && name.endsWith(last) && from <= name.length - last.length;
  };
}

// Every word must match: part of a name, or a glob of a whole one. "!" turns a word round.
function nameMatcher(pattern) {
  const tests = pattern
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(word => word && word !== '!')
    .map(word => {
      const excludes = word.startsWith('!'),
        matches = globMatcher(word.slice(excludes ? 1 : 0));
      return name => matches(name) !== excludes;
    });
  return name => tests.every(test => test(name));
}

// A skip or an error says nothing of what a driver would have done.
function driversDiffer(outcomes) {
  const judged = outcomes.filter(({status}) => status !== 'skip' && status !== 'error');
  return judged.some(({status}) => status !== judged[0].status);
}

const SHOWS = {
  '': outcomes => outcomes.length > 0,
  findings: outcomes => outcomes.some(isFinding),
  differences: driversDiffer,
};

function matchingCases(runs, {filter, show, via}) {
  const matches = nameMatcher(filter),
    cases = [];
  data.names.forEach((name, at) => {
    if (!matches(name.toLowerCase())) return;
    const outcomes = runs
      .map(run => outcomeOf(run, at))
      .filter(outcome => outcome && (!via || outcome.via === via));
    if (SHOWS[show](outcomes)) cases.push(at);
  });
  return cases;
}
