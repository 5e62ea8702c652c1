// Small parts that several screens use.

import { html, setText } from './dom.js';

/** @import { Attributes, Child } from './dom.js' */

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return html('button', { type: 'button', onclick, ...attributes }, label);
}

/**
 * A button for a move, which `key` presses too. See `offer`.
 * @param {string} key
 * @param {string} className
 * @param {() => void} press
 * @param {Child[]} children
 */
export function moveButton(key, className, press, ...children) {
  const onclick = () => element.getAttribute('aria-disabled') === 'true' || press();
  const attributes = { type: 'button', class: className, 'aria-keyshortcuts': key, onclick };
  const element = html('button', attributes, ...children, keyHint(key));
  return element;
}

/** @param {string} key */
export function keyHint(key) {
  return html('kbd', { 'aria-hidden': 'true' }, key);
}

/**
 * Unlike `disabled`, this keeps the keyboard's focus on the button from one turn to the next.
 * @param {Element} move
 * @param {boolean} allowed
 */
export function offer(move, allowed) {
  move.setAttribute('aria-disabled', String(!allowed));
}

/** @param {KeyboardEvent} event */
export function pressShortcut(event) {
  const typing =
    event.target instanceof Element && event.target.matches('input:not([type=checkbox]), select');
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  for (const move of document.querySelectorAll('button')) {
    if (move.getAttribute('aria-keyshortcuts') === event.key.toUpperCase()) move.click();
  }
}

/**
 * @param {string} title
 * @param {string} className
 * @param {Child[]} children
 */
export function panel(title, className, ...children) {
  return html('section', { class: `panel ${className}` }, html('h2', {}, title), ...children);
}

/**
 * A screen of panels, with the way back to the lobby. It also gives the tab its title.
 * @param {string} title
 * @param {Child[]} panels
 */
export function recordsPage(title, ...panels) {
  document.title = `${title} · Dicehall`;
  return html(
    'div',
    { class: 'lobby' },
    html(
      'div',
      { class: 'table-title' },
      html('h1', {}, title),
      html('a', { class: 'button quiet', href: '#/' }, 'To the lobby'),
    ),
    html('div', { class: 'records' }, ...panels),
  );
}

/**
 * A panel to open with `showModal`.
 * @param {string} label
 * @param {Child[]} children
 */
export function modal(label, ...children) {
  const dialog = html(
    'dialog',
    // The game's keys must not act on a board that is covered.
    { class: 'panel', 'aria-label': label, onkeydown: (event) => event.stopPropagation() },
    ...children,
    button('Close', () => dialog.close()),
  );
  return dialog;
}

/**
 * @param {Attributes} attributes
 * @param {(data: FormData) => void} submit
 * @param {Child[]} children
 */
export function form(attributes, submit, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(new FormData(element));
  };
  const element = html('form', { ...attributes, onsubmit }, ...children);
  return element;
}

let hints = 0;

/**
 * @param {string} label
 * @param {Element} input
 * @param {Child} [hint]
 */
export function field(label, input, hint) {
  const note = hint ? html('small', { id: `hint-${++hints}` }, hint) : null;
  if (note) input.setAttribute('aria-describedby', note.id);
  return html('div', { class: 'field' }, html('label', {}, html('span', {}, label), input), note);
}

/**
 * Says what is wrong with an input, beside it, until the form is changed or sent again.
 * @param {HTMLElement} input
 * @param {string} message
 */
export function complain(input, message) {
  const place = input.closest('.field') ?? input.closest('label') ?? input;
  const problem = problemLine();
  const over = new AbortController();
  const withdraw = () => {
    over.abort();
    problem.element.remove();
    input.ariaInvalid = null;
  };
  input.dispatchEvent(new Event('complaint'));
  input.addEventListener('complaint', withdraw, over);
  for (const type of ['input', 'submit'])
    input.closest('form')?.addEventListener(type, withdraw, over);
  input.ariaInvalid = 'true';
  place.append(problem.element);
  problem.show({ message });
  input.closest('details')?.setAttribute('open', '');
  input.focus();
  problem.element.scrollIntoView({ block: 'nearest' });
}

/**
 * @param {string} name
 * @param {(number | [number | string, string])[]} values Each alone, or with its label.
 * @param {number | string} [chosen]
 */
export function select(name, values, chosen) {
  const options = values.map((entry) => {
    const [value, label] = typeof entry === 'number' ? [entry, String(entry)] : entry;
    return html('option', { value, selected: value === chosen }, label);
  });
  return html('select', { name }, ...options);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} hint
 * @param {boolean} checked
 */
export function checkbox(name, label, hint, checked) {
  const text = html('span', {}, html('b', {}, label), ' ', html('small', {}, hint));
  return html(
    'label',
    { class: 'check' },
    html('input', { type: 'checkbox', name, checked }),
    text,
  );
}

export { countOf as counted } from './dicehall.js';

/** @param {HTMLInputElement} input */
export function copyButton(input) {
  const copy = button(
    'Copy',
    async () => {
      input.select();
      try {
        await navigator.clipboard.writeText(input.value);
      } catch {
        // Pages on plain HTTP have no `navigator.clipboard`.
        if (!document.execCommand('copy')) return;
      }
      setText(copy, 'Copied');
    },
    { 'aria-live': 'polite' },
  );
  return copy;
}

/**
 * The whole numbers from `first` to `last`.
 * @param {number} first
 * @param {number} last
 */
export function range(first, last) {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
}

/**
 * @param {string} route
 * @param {string} id
 * @param {string} label
 */
export function tableLink(route, id, label) {
  return html(
    'a',
    { class: 'button', href: `#/${route}/${id}`, 'aria-label': `${label} ${id}` },
    label,
  );
}

/** Each is isolated, so that a name from right to left moves no other. @param {string[]} names */
export function nameList(names) {
  return names.flatMap((name, index) => [index > 0 && ', ', html('bdi', {}, name)]);
}

/**
 * A seat's counter. It bears the seat's number, so its colour is never the only clue.
 * @param {number} seat
 */
export function chip(seat) {
  return html('span', { class: `chip seat-${seat}`, 'aria-hidden': 'true' }, String(seat + 1));
}

/**
 * Such as "1500 → 1662 (+162)". Old games have no `before`.
 * @param {number | undefined} before
 * @param {number} after
 */
export function ratingChange(before, after) {
  if (before === undefined) return String(after);
  return `${before} → ${after} (${after < before ? '−' : '+'}${Math.abs(after - before)})`;
}

/** A line that says why something was refused. It takes no room while empty. */
export function problemLine() {
  const element = html('p', { class: 'problem', role: 'alert' });
  return {
    element,
    /** @param {{message: string}} refusal */
    show({ message }) {
      element.textContent = `${message.charAt(0).toUpperCase()}${message.slice(1)}.`.replaceAll(
        '`',
        '',
      );
    },
    clear: () => element.replaceChildren(),
  };
}

/**
 * @param {string} caption
 * @param {string[]} titles
 * @param {Element[]} rows
 */
export function standingsTable(caption, titles, rows) {
  const heads = titles.map((title) =>
    html('th', { scope: 'col', class: title === 'Player' && 'names' }, title),
  );
  return html(
    'table',
    { class: 'standings' },
    html('caption', {}, caption),
    html('thead', {}, html('tr', {}, ...heads)),
    html('tbody', {}, ...rows),
  );
}
