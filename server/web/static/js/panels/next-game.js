// Where the host picks the evening's next game.

import { games } from '../catalog.js';
import { fill, html, setText } from '../dom.js';
import { leaverOf } from '../table/narration.js';
import { button, form, modal, problemLine } from '../widgets.js';
import { optionFields } from './game-fields.js';
import { seatingFields } from './table-fields.js';

/** @import { Connection } from '../net/connection.js' */
/** @import { Game, Table } from '../types.js' */

/** @param {Table} table */
const playersAt = ({ seats }) => seats.filter((occupant) => occupant && !occupant.strategy).length;

/**
 * Room for whoever comes, and the bots that were asked for. Those that took a player's seat go.
 * @param {Game} game
 * @param {Table} last
 */
function usualSeating({ seats: { max } }, last) {
  const asked = last.seats.filter((one, seat) => one?.strategy && !leaverOf(last, seat)).length;
  const bots = Math.max(0, Math.min(asked, max - playersAt(last)));
  return { seats: max, bots, clock: last.turn_seconds };
}

/**
 * @param {Connection} connection
 * @param {(table: string) => void} goTo
 */
export function createNextGame(connection, goTo) {
  const content = html('div', { class: 'stack' });
  const element = modal('The next game', content);
  const problem = problemLine();

  /**
   * @param {Game} game
   * @param {Table} last
   */
  function settingsFor(game, last) {
    const seating = seatingFields(game, usualSeating(game, last));
    const options = optionFields(game);
    const tooFew = `It has ${game.seats.max} seats, so the others watch this one.`;
    const pick = () => {
      problem.clear();
      const wish = { table: last.table, game: game.game, options: options.read() };
      connection.insist({ type: 'rematch', ...wish, ...seating.read() }).then(
        ({ table }) => goTo(table),
        (refusal) => options.blame(refusal) || problem.show(refusal),
      );
    };
    return form(
      { class: 'stack' },
      pick,
      html('p', {}, game.summary, ' ', playersAt(last) > game.seats.max && html('b', {}, tooFew)),
      html('button', { class: 'primary' }, `On to ${game.title}`),
      problem.element,
      html(
        'details',
        {},
        html('summary', {}, 'Seats, clock and rules'),
        html(
          'div',
          { class: 'stack' },
          html('div', { class: 'row wrap' }, ...seating.menus),
          seating.strategy,
          options.element,
        ),
      ),
    );
  }

  /** @param {Table} last */
  function open(last) {
    const settings = html('div', { class: 'slot' });
    const warning = html('p', { class: 'problem' });
    const choices = [...games.values()].map((game) => {
      const choice = button(game.title, () => {
        for (const one of choices) one.setAttribute('aria-pressed', String(one === choice));
        fill(settings, settingsFor(game, last));
      });
      return choice;
    });
    if (last.status === 'playing') setText(warning, 'This calls the present game off.');
    const heading = html('h2', { tabindex: -1, autofocus: true }, 'What shall we play next?');
    fill(content, heading, warning, html('div', { class: 'next-games' }, ...choices), settings);
    element.showModal();
  }

  return { element, open };
}
