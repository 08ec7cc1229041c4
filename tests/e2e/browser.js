// What browser.bash needs to know from inside a page. It only looks; input comes from outside.

const probe = {
  find: selector => document.querySelector(selector) ?? probe.fail(`there is no ${selector}`),
  fail(message) {
    throw new Error(message);
  },

  // Waits for what the page does a moment later, such as going back.
  async until(read, accepts) {
    for (let tries = 0; !accepts(read()); tries++) {
      if (tries === 250) probe.fail(`it stays at ${JSON.stringify(read())}`);
      await new Promise(resume => setTimeout(resume, 20));
    }
  },

  // "X Y", if a click there would reach the element.
  middle(element) {
    const box = element.getBoundingClientRect();
    const point = [box.left + box.width / 2, box.top + box.height / 2];
    if (!element.contains(document.elementFromPoint(...point)))
      probe.fail(`${probe.kind(element)} is covered or out of sight`);
    return point.join(' ');
  },

  aim(selector) {
    probe.find(selector).scrollIntoView({block: 'center', inline: 'center'});
    return probe.middle(probe.find(selector));
  },

  // The next key on the way to an element, or nothing once it has the focus and can be seen.
  keyTowards(selector) {
    const from = document.activeElement,
      to = probe.find(selector);
    if (from === to) return probe.middle(to) && '';
    const back = from.compareDocumentPosition(to) & Node.DOCUMENT_POSITION_PRECEDING;
    if (to.closest('.heat')?.contains(from)) return back ? 'ArrowLeft' : 'ArrowRight';
    return back ? 'ShiftTab' : 'Tab';
  },

  // Controls of one kind do the same thing.
  kind(control) {
    const title = control.matches('a, summary:not(.card > *)') ? control.textContent : '';
    const classes = control.matches('.cell') ? 'cell' : control.className;
    return [control.closest('[id]')?.id, control.localName, classes, title.split(' ')[0]]
      .filter(Boolean)
      .join(' ');
  },
  controls: 'a, button, input, select, summary',
  seen: new Set(),
  used: new Set(),
  noteUse(event) {
    for (const control of document.querySelectorAll(probe.controls))
      probe.seen.add(probe.kind(control));
    const control = event.target.closest(probe.controls);
    if (control) probe.used.add(probe.kind(control));
  },
  unused: () => [...probe.seen].filter(kind => !probe.used.has(kind)).join(', '),

  // Numbers that take two lines, and whatever makes the whole page scroll sideways.
  layoutFaults() {
    const root = document.querySelector('dialog[open]') ?? document.documentElement;
    const faults = root.scrollWidth > root.clientWidth ? ['it is too wide'] : [];
    for (const holder of root.querySelectorAll('.values td, .count, figcaption, .lane')) {
      const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
      for (let text; (text = texts.nextNode()); )
        for (const number of text.data.matchAll(/\S*\d\S*/g)) {
          const range = new Range();
          range.setStart(text, number.index);
          range.setEnd(text, number.index + number[0].length);
          if (range.getClientRects().length > 1) faults.push(`${number[0]} is broken`);
        }
    }
    return faults.join(', ');
  },
};

for (const type of ['click', 'input']) addEventListener(type, probe.noteUse, true);
