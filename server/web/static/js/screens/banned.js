// Stands in for every screen while the tab's player is banned, and asks until the ban is over.

import { html, refill } from '../dom.js';
import { Connection } from '../net/connection.js';
import { untilText } from '../net/sanctions.js';

/** @import { Caller, Refusal } from '../net/connection.js' */

/** The operator may lift a ban early, and the device's clock may be behind. */
const LONGEST_WAIT_MS = 30_000;
/** For a device whose clock is ahead. */
const OVERDUE_WAIT_MS = 5000;

/** @param {Refusal} ban */
function describe({ reason, until }) {
  return [
    html('p', { class: 'problem' }, `You are banned from this server ${untilText(until)}.`),
    !!reason && html('p', {}, 'The reason given: ', html('q', {}, html('bdi', {}, reason))),
    html('p', {}, 'This page lets you in again once the ban is over.'),
  ];
}

/**
 * @param {Omit<Caller, 'refused'>} caller
 * @param {() => void} over
 */
export function bannedScreen(caller, over) {
  const terms = html('div', { class: 'stack', role: 'alert' });
  let timer = 0;
  caller.signal.addEventListener('abort', () => clearTimeout(timer));

  /** @param {Refusal} refusal */
  function refused(refusal) {
    if (refusal.code !== 'banned') return over();
    refill(terms, ...describe(refusal));
    const left = (refusal.until ?? Infinity) - Date.now();
    timer = setTimeout(knock, left > 0 ? Math.min(left + 500, LONGEST_WAIT_MS) : OVERDUE_WAIT_MS);
  }

  function knock() {
    new Connection({ ...caller, refused }, { online: over });
  }

  knock();
  return html('div', { class: 'panel sheet' }, html('h1', {}, 'You cannot come in'), terms);
}
