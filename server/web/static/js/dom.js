// Builds elements. Strings become text nodes, so nothing that a player types is ever markup.

import { withoutPiles } from './appearance.js';

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */
/** @typedef {Node | string | false | null} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function under `onclick` listens for `click`, and so on.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * Replaces an element's children, leaving out `false` and `null`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const shown = children
    .filter((child) => child !== false && child !== null)
    .map((child) => (typeof child === 'string' ? withoutPiles(child) : child));
  element.replaceChildren(...shown);
}

/**
 * Like `fill`, but keeps each node that stays the same, and so the focus or the tap that is on it.
 * A node that is kept keeps its listeners, so its attributes must tell what they do.
 * @param {Node} parent
 * @param {(Node | false | null)[]} children
 */
export function refill(parent, ...children) {
  const wanted = children.filter((child) => child !== false && child !== null);
  wanted.forEach((child, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(child);
    else if (old.cloneNode().isEqualNode(child.cloneNode())) refill(old, ...child.childNodes);
    else old.replaceWith(child);
  });
  for (const old of [...parent.childNodes].slice(wanted.length)) old.remove();
}

/**
 * Leaves equal text alone, so that a live region does not repeat itself.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  const shown = withoutPiles(text);
  if (element.textContent !== shown) element.textContent = shown;
}
