// Building blocks. Strings only ever become text nodes, so no result can add markup.

const byId = id => document.getElementById(id);
const figure = number => number.toLocaleString('en-US');
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

// el('td.count', {title: 'x', onclick: f}, child, [children]); false and null children are dropped.
function el(name, ...parts) {
  const [tag, ...classes] = name.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (typeof part === 'string' || part instanceof Node) {
      element.append(part);
    } else if (part) {
      for (const [key, value] of Object.entries(part)) {
        if (key.startsWith('on')) element[key] = value;
        else element.setAttribute(key, value);
      }
    }
  }
  return element;
}

const columnHead = (...parts) => el('th', {scope: 'col'}, parts);
const rowHead = (...parts) => el('th', {scope: 'row'}, parts);
const button = (classes, onclick, ...parts) =>
  el(`button${classes}`, {type: 'button', onclick}, parts);

// From worst to best. Each has a symbol, so that colour never carries the meaning alone.
const MARKS = {
  wrong: {symbol: '✕', meaning: 'wrong'},
  known: {symbol: '◆', meaning: 'wrong, known or expected'},
  unjudged: {symbol: '?', meaning: 'not the driver’s fault (front end or wavects)'},
  warn: {symbol: '!', meaning: 'allowed, but surprising'},
  pass: {symbol: '✓', meaning: 'right'},
  skip: {symbol: '–', meaning: 'skipped'},
};

const badge = (mark, text) =>
  el(`span.badge.${mark}`, el('b', {'aria-hidden': true}, MARKS[mark].symbol), ' ', text);

function commandBox(command) {
  const code = el('code', command);
  const copy = async event => {
    const control = event.currentTarget;
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      control.textContent = 'Copied';
    } catch {
      control.textContent = 'Selected';
    }
  };
  return el('div.command', code, button('', copy, {'aria-label': 'Copy the command'}, 'Copy'));
}

const facts = pairs =>
  el(
    'dl',
    pairs.filter(([, value]) => value).map(([term, value]) => [el('dt', term), el('dd', value)]),
  );
