// What only a tournament's organiser can do to the whole of it.

import { html, setText } from '../dom.js';
import { button, counted, panel } from '../widgets.js';

/** @param {Wire.Tournament} tournament */
function advice({ status, entrants, games_in_all: games, rounds_in_all: rounds }) {
  if (status === 'playing')
    return 'It goes on if you leave. To remove someone, or take them back, choose their name in the standings.';
  if (entrants < 2) return 'It takes two entrants or more. Enter too, if you want to play.';
  return `Starting closes the entries. With ${entrants} in, it is ${counted(games, 'game')} in ${counted(rounds, 'round')}.`;
}

/**
 * @param {string} viewer
 * @param {() => void} start
 * @param {() => void} callOff
 */
export function organiserPanel(viewer, start, callOff) {
  const text = html('p');
  const begin = button('Start', start, { class: 'primary' });
  const end = button(
    'Call off',
    () =>
      confirm('Call the tournament off for everyone? It cannot be taken up again.') && callOff(),
  );
  const element = panel(
    'You organise it',
    'listing organiser',
    text,
    html('div', { class: 'row' }, begin, end),
  );
  return {
    element,
    /** @param {Wire.Tournament} tournament */
    draw(tournament) {
      element.hidden = tournament.organiser.player !== viewer || tournament.status === 'over';
      begin.hidden = tournament.status !== 'open';
      setText(text, advice(tournament));
    },
  };
}
