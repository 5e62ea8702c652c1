// Asks the server for an opponent. The match comes to the lobby as an unrequested `joined`.

import { ratedGames, titleOf, usualBots } from '../catalog.js';
import { html, setText } from '../dom.js';
import { checkbox, field, form, panel, problemLine, select } from '../widgets.js';

/** @import { Connection } from '../net/connection.js' */
/** @import { Message } from '../types.js' */

/** The game last chosen, which is offered again after a match. @type {string | undefined} */
let favourite;

const SECOND_GAME =
  'You are in a rated game already, and its clock keeps running. Look for a second one anyway?';

/** @param {Message} request */
const looking = ({ game }) => `Looking for an opponent at ${titleOf(game)}…`;

/**
 * @param {Connection} connection
 * @param {import('../net/my-games.js').MyGames} myGames
 */
export function queuePanel(connection, myGames) {
  const problem = problemLine();
  const status = html('p', { class: 'seeking', role: 'status' });
  // One button for both jobs keeps the keyboard's focus.
  const submit = html('button');
  const rated = ratedGames();
  const picker = select(
    'game',
    rated.map(({ game, title }) => [game, title]),
    favourite,
  );
  const leaderboard = html('a', { class: 'button' }, 'Leaderboard');
  const choices = html(
    'div',
    { class: 'choices' },
    field('Game', picker),
    checkbox('bots', 'Meet bots too', 'Programs that other people wrote.', false),
    checkbox('house', 'Take the house if nobody comes', 'That game is not rated.', false),
  );
  /** The `queue` request, while the player waits. @type {Message | null} */
  let wish = null;

  /** @param {Message | null} request */
  function waitFor(request) {
    wish = request;
    choices.hidden = wish !== null;
    submit.classList.toggle('primary', !wish);
    setText(submit, wish ? 'Cancel' : 'Find an opponent');
    setText(status, wish ? looking(wish) : '');
  }

  function enter() {
    const request = wish;
    if (!request) return;
    connection.ask(request).then(
      ({ rating }) => {
        if (wish !== request) return;
        setText(status, `${looking(request)} Your rating is ${rating}. Stay on this page.`);
      },
      (refusal) => {
        if (wish !== request || refusal.code === 'offline') return;
        waitFor(null);
        problem.show(refusal);
      },
    );
  }

  /** @param {FormData} data */
  function toggle(data) {
    problem.clear();
    if (wish) {
      waitFor(null);
      return connection.send({ type: 'unqueue' });
    }
    if (myGames.playing.some((table) => table.rated) && !confirm(SECOND_GAME)) return;
    const game = rated[picker.selectedIndex];
    const [house] = data.has('house') ? usualBots(game, 2, 1) : [];
    waitFor({
      type: 'queue',
      game: game.game,
      bots: data.has('bots'),
      house,
      house_turn_seconds: 0,
    });
    enter();
  }

  function pick() {
    favourite = picker.value;
    leaderboard.href = `#/leaderboard/${favourite}`;
  }

  picker.addEventListener('change', pick);
  pick();
  waitFor(null);
  return {
    element: panel(
      'A rated game',
      'queue',
      html('p', {}, 'For two, against someone near your rating. Leaving the game is a loss.'),
      form(
        {},
        toggle,
        choices,
        status,
        problem.element,
        html('div', { class: 'row wrap' }, submit, leaderboard),
      ),
    ),

    replaced() {
      waitFor(null);
      setText(
        status,
        'You are now looking in another tab or on another device, so this one has stopped.',
      );
    },

    /**
     * Queues again, since a lost connection leaves the queue.
     * @param {string} [match] A table that seated the player just as it was lost.
     */
    resume(match) {
      if (wish && match) location.assign(`#/table/${match}`);
      else enter();
    },
  };
}
