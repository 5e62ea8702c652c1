// The dice on the felt, which are tapped where a move takes some of them.

import { die, tumble } from '../dice.js';
import { ownTurn } from '../dicehall.js';
import { html, refill, setText } from '../dom.js';
import { spoken, whoRolled } from '../table/narration.js';
import { heldPlaces, isSame, offersOf } from './selection.js';
import { numbersAt } from './values.js';

/** @import { Message, Table, Tween } from '../types.js' */
/** @import { Selection } from './selection.js' */

/**
 * @param {Wire.GameDescription} game
 * @param {Selection} selection
 * @param {() => void} changed
 */
export function createTray(game, selection, changed) {
  const dice = html('div', { class: 'dice', role: 'group' });
  const caption = html('figcaption', { id: 'roller' });
  let sides = game.sides?.[0] ?? 6;

  /**
   * @param {number[]} faces
   * @param {number[]} raised
   * @param {number[]} [pickable]
   */
  function lay(faces, raised, pickable = []) {
    const dieAt = (/** @type {number} */ face, /** @type {number} */ place) => {
      const isRaised = raised.includes(place);
      if (!pickable.includes(place)) {
        const look = isRaised ? 'raised' : pickable.length > 0 && 'moot';
        return html('span', { class: look }, die(face, sides));
      }
      const attributes = {
        type: 'button',
        'aria-label': `Die ${place + 1} shows ${face}`,
        'aria-keyshortcuts': place + 1,
        onclick: () => (selection.toggle(place), changed()),
      };
      return html('button', attributes, die(face, sides));
    };
    // A button is kept, with the focus, when all that changes is whether it is pressed.
    for (const old of dice.querySelectorAll('button')) old.removeAttribute('aria-pressed');
    dice.style.setProperty('--count', String(Math.max(faces.length, game.dice ?? 1)));
    refill(dice, ...faces.map(dieAt));
    for (const place of pickable)
      dice.children[place]?.setAttribute('aria-pressed', String(raised.includes(place)));
  }

  /**
   * @param {Table} table
   * @param {number[]} faces
   */
  function worthOfSelection(table, faces) {
    const offers = offersOf(game, ownTurn(table), 'places');
    const verb = offers[0].title;
    if (selection.places.length === 0) return `Tap dice to ${verb.toLowerCase()}`;
    const picked = spoken(
      game,
      selection.places.map((place) => faces[place]),
    );
    if (!offers.some(({ value }) => selection.isAmong(value)))
      return `You cannot ${verb.toLowerCase()} ${picked} like that`;
    const [move, ...others] = offers.filter(({ value }) => isSame(value, selection.places));
    if (!move) return `${verb} ${picked} and more…`;
    const isOpen = others.some(
      ({ action, points }) => action.action === move.action.action && points !== move.points,
    );
    return `${verb} ${picked}${move.points === null || isOpen ? '' : `: ${move.points} points`}`;
  }

  /** A throw that has ended the turn lies there until the next move. @param {Table} table */
  function facesAt(table) {
    const inState = numbersAt(table, game.view?.dice);
    const isPast = inState.length === 0 && (!game.view?.dice || table.lastRoll?.seq === table.seq);
    return isPast ? (table.lastRoll?.dice ?? []) : inState;
  }

  return {
    element: html('figure', { 'aria-labelledby': 'roller' }, dice, caption),

    /**
     * @param {Message} rolled
     * @param {Tween} tween
     * @param {Table} after
     */
    async roll(rolled, tween, after) {
      /** @type {number[]} */
      const faces = facesAt(after);
      const held = heldPlaces(game, after);
      sides = rolled.sides ?? 6;
      setText(caption, '');
      await tumble(dice, tween, (faceAt) =>
        lay(
          faces.map((face, at) => (held.includes(at) ? face : 1 + ((faceAt(at) - 1) % sides))),
          held,
        ),
      );
      lay(faces, held);
      setText(caption, whoRolled(after, rolled));
    },

    /** @param {Table} table */
    draw(table) {
      const faces = facesAt(table);
      const { places, pickable } = selection;
      const isOwn = table.lastRoll?.seat === table.seat;
      sides = table.lastRoll ? (table.lastRoll.sides ?? 6) : sides;
      dice.setAttribute('aria-label', faces.length ? `Dice: ${faces.join(', ')}` : 'Blank dice');
      const shown = faces.length > 0 ? faces : Array(game.dice ?? 1).fill(0);
      lay(shown, pickable.length > 0 || isOwn ? places : heldPlaces(game, table), pickable);
      if (pickable.length > 0) setText(caption, worthOfSelection(table, faces));
      else setText(caption, faces.length > 0 ? whoRolled(table, table.lastRoll) : '');
    },
  };
}
