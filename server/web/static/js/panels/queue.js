// Asks the server for an opponent. The match comes to the lobby as an unrequested `joined`.

import { html, setText } from '../dom.js';
import { checkbox, form, panel, problemLine } from '../widgets.js';

/** @import { Connection } from '../net/connection.js' */
/** @import { Message } from '../types.js' */

const LOOKING = 'Looking for an opponent…';

/** @param {Connection} connection */
export function queuePanel(connection) {
  const problem = problemLine();
  const status = html('p', { class: 'seeking', role: 'status' });
  // One button for both jobs keeps the keyboard's focus.
  const submit = html('button');
  const choices = html(
    'div',
    { class: 'choices' },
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
    setText(status, wish ? LOOKING : '');
  }

  function enter() {
    const request = wish;
    if (!request) return;
    connection.ask(request).then(
      ({ rating }) => {
        if (wish !== request) return;
        setText(status, `${LOOKING} Your rating is ${rating}. Stay on this page.`);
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
    const house = data.has('house') ? 'simple' : undefined;
    waitFor({ type: 'queue', game: 'slop', bots: data.has('bots'), house });
    enter();
  }

  waitFor(null);
  const leaderboard = html('a', { class: 'button', href: '#/leaderboard' }, 'Leaderboard');
  return {
    element: panel(
      'A rated game',
      'queue',
      html('p', {}, 'SLOP for two, against someone near your rating. Leaving the game is a loss.'),
      form(
        {},
        toggle,
        choices,
        status,
        problem.element,
        html('div', { class: 'row wrap' }, submit, leaderboard),
      ),
    ),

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
