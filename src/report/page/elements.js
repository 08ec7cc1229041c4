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

const folded = (title, ...parts) => el('details', el('summary', title), parts);
// A long name then breaks between its fields.
const dotted = name => name.split(/(?<=\.)/).map(field => [field, el('wbr')]);
// A browser would break 1e-05 or --seed at a hyphen.
const wholeWords = text =>
  text.split(/( )/).map((part, i) => (i % 2 ? part : el('span.word', part)));

// Takes the keyboard along.
function jumpTo(section) {
  section.querySelector('[tabindex="-1"], summary').focus({preventScroll: true});
  section.scrollIntoView();
}

// Each mark has a symbol, so that colour never carries the meaning alone.
const badge = (mark, text) =>
  el(`span.badge.${mark}`, el('b', {'aria-hidden': true}, data.marks[mark].symbol), ' ', text);

function commandBox(command) {
  const code = el('code', wholeWords(command));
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
