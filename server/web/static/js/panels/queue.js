// Where a player asks for an opponent, and sees that the search goes on.

import { ratedGames, titleOf, usualBots } from '../catalog.js';
import { html, setText } from '../dom.js';
import { button, checkbox, field, form, panel, problemLine, select } from '../widgets.js';
import { loginLink } from './login.js';

/** @import { Seeker } from '../net/seeker.js' */

/** The game last chosen, which is offered again after a match. @type {string | undefined} */
let favourite;

const SECOND_GAME =
  'You are in a rated game already, and its clock keeps running. Look for a second one anyway?';

/** @param {Seeker} seeker */
function looking({ wish, rating }) {
  const rated = rating === undefined ? '' : ` Your rating is ${rating}.`;
  return wish ? `Looking for an opponent at ${titleOf(wish.game)}…${rated}` : '';
}

/**
 * @param {Seeker} seeker
 * @param {import('../net/my-games.js').MyGames} myGames
 * @param {AbortSignal} signal
 */
export function queuePanel(seeker, myGames, signal) {
  const problem = problemLine();
  const status = html('p', { class: 'seeking', role: 'status' });
  // One button for both jobs keeps the keyboard's focus.
  const submit = html('button');
  const login = loginLink();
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

  function draw() {
    const { wish, trouble } = seeker;
    choices.hidden = wish !== null;
    submit.classList.toggle('primary', !wish);
    setText(submit, wish ? 'Cancel' : 'Find an opponent');
    setText(status, looking(seeker));
    login.hidden = trouble?.code !== 'login_required';
    if (trouble) problem.show(trouble);
    else problem.clear();
  }

  /** @param {FormData} data */
  function toggle(data) {
    if (seeker.wish) return seeker.stop();
    if (myGames.playing.some((table) => table.rated) && !confirm(SECOND_GAME)) return;
    const game = rated[picker.selectedIndex];
    const [house] = data.has('house') ? usualBots(game, 2, 1) : [];
    seeker.seek({
      type: 'queue',
      game: game.game,
      bots: data.has('bots'),
      house,
      house_turn_seconds: 0,
    });
  }

  function pick() {
    favourite = picker.value;
    leaderboard.href = `#/leaderboard/${favourite}`;
  }

  picker.addEventListener('change', pick);
  pick();
  seeker.follow(draw, signal);
  return panel(
    'A rated game',
    'queue',
    html('p', {}, 'For two, against someone near your rating. Leaving the game is a loss.'),
    form(
      {},
      toggle,
      choices,
      status,
      problem.element,
      login,
      html('div', { class: 'row wrap' }, submit, leaderboard),
    ),
  );
}

/** For the other screens. @param {Seeker} seeker */
export function seekingNotice(seeker) {
  const cancel = button('Cancel', () => seeker.stop());
  return seeker.wish && html('div', { class: 'panel row' }, html('p', {}, looking(seeker)), cancel);
}
