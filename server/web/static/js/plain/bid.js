// The control for a move that is a face and a number: a tap on each makes it.

import { die } from '../dice.js';
import { ownTurn } from '../dicehall.js';
import { html, refill } from '../dom.js';
import { offer } from '../widgets.js';
import { argumentOf, wholeMoves } from './selection.js';

/** @import { Action, Schema, Table } from '../types.js' */

/**
 * The names of its face and its number, if those are all of its arguments.
 * @param {Wire.ActionDescription} kind
 */
export function bidArguments(kind) {
  const face = argumentOf(kind, 'face');
  /** @type {[string, Schema][]} */
  const others = Object.entries(kind.arguments ?? {}).filter(([name]) => name !== face);
  const [[count, { type, format }] = ['', {}]] = others;
  return face && others.length === 1 && type === 'integer' && !format ? { face, count } : null;
}

/**
 * @param {Wire.ActionDescription} kind
 * @param {{face: string, count: string}} names
 * @param {number} sides
 * @param {(action: Action) => void} act
 */
export function createBid({ action, title }, names, sides, act) {
  /** @type {Action[]} */
  let legal = [];
  let isOffered = false;
  let picked = 0;
  let step = -1;
  const faces = Array.from({ length: sides }, (_, at) =>
    html(
      'button',
      { type: 'button', 'aria-label': `${title} on ${at + 1}s`, onclick: () => pick(at + 1) },
      die(at + 1, sides),
    ),
  );
  const counts = html('div', { class: 'counts' });
  const element = html(
    'div',
    { class: 'bid', role: 'group', 'aria-label': title },
    html('div', { class: 'dice' }, ...faces),
    counts,
  );

  /** @param {number} face */
  function pick(face) {
    if (!legal.some((move) => move[names.face] === face)) return;
    picked = face;
    show();
    counts.scrollLeft = 0;
  }

  /** @param {Action} move */
  function countButton(move) {
    const label = `${title} ${move[names.count]} × ${picked}`;
    const onclick = () => isOffered && act(move);
    return html(
      'button',
      { type: 'button', 'aria-label': label, onclick },
      `${move[names.count]} ×`,
      die(picked, sides),
    );
  }

  function show() {
    for (const [at, button] of faces.entries()) {
      offer(
        button,
        legal.some((move) => move[names.face] === at + 1),
      );
      button.setAttribute('aria-pressed', String(picked === at + 1));
    }
    const moves = legal.filter((move) => move[names.face] === picked);
    const hint = legal.length > 0 && `To ${title.toLowerCase()}, tap a face, and then how many.`;
    refill(counts, ...moves.map(countButton), moves.length === 0 && html('small', {}, hint));
  }

  return {
    element,

    /**
     * @param {Table} table
     * @param {string[]} allowed Empty during an animation, when a face can still be picked.
     */
    draw(table, allowed) {
      const turn = ownTurn(table);
      legal = (wholeMoves(turn, action) ?? []).map((move) => move.action);
      isOffered = allowed.includes(action);
      if (step !== turn?.step) picked = 0;
      step = turn?.step ?? -1;
      show();
    },
  };
}
