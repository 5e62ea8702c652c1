// The form for a new table.

import { html } from '../dom.js';
import { GAMES } from '../games/games.js';
import { randomText } from '../net/connection.js';
import { checkbox, field, form, problemLine, range, select } from '../widgets.js';
import { deadEnd } from './notice.js';

/** @import { Context } from '../types.js' */

const MOST_SEATS = 8;
const SERVERS_CLOCK = -1;

/** @type {[number, string][]} */
const CLOCKS = [
  [SERVERS_CLOCK, 'Usual'],
  [15, '15 seconds'],
  [60, '1 minute'],
  [300, '5 minutes'],
  [0, 'No clock'],
];

/**
 * @param {Context} context
 * @param {string} name
 */
export function newTableScreen({ connect }, name) {
  const game = GAMES.get(name);
  if (!game)
    return deadEnd('No such game', { message: 'the lobby shows the games that there are' });
  const connection = connect({});
  const problem = problemLine();
  const key = randomText();

  /** @param {FormData} data */
  const create = async (data) => {
    const seconds = Number(data.get('clock'));
    const { table } = await connection.insist({
      type: 'create',
      game: name,
      key,
      options: game.readOptions(data),
      seats: Number(data.get('seats')),
      bots: Array(Number(data.get('bots'))).fill(data.get('strategy') ?? game.strategies[0][0]),
      turn_seconds: seconds === SERVERS_CLOCK ? undefined : seconds,
      private: data.has('private'),
    });
    location.replace(`#/table/${table}`);
  };

  return form(
    { class: 'panel sheet wide' },
    (data) => create(data).catch(problem.show),
    html('h1', {}, `A new table for ${game.title}`),
    html(
      'div',
      { class: 'row wrap' },
      field('Seats', select('seats', range(game.seats.least, MOST_SEATS), game.seats.usual)),
      field('Bots among them', select('bots', range(0, MOST_SEATS - 1))),
      field('Time to act', select('clock', CLOCKS)),
    ),
    game.strategies.length > 1 && field('How the bots play', select('strategy', game.strategies)),
    checkbox('private', 'Private', 'Not listed in the lobby: only your link leads here.', false),
    html('fieldset', {}, html('legend', {}, 'Rules'), ...game.optionFields()),
    problem.element,
    html(
      'div',
      { class: 'row wrap' },
      html('button', { class: 'primary' }, 'Open the table'),
      html('a', { class: 'button', href: '#/' }, 'Cancel'),
    ),
  );
}
