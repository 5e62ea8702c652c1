// The form for a new table.

import { games, strategiesFor } from '../catalog.js';
import { fill, html, setText } from '../dom.js';
import { randomText } from '../net/connection.js';
import { CLOCKS, optionFields, SERVERS_CLOCK, turnSeconds } from '../panels/game-fields.js';
import { rulesList } from '../panels/rules.js';
import { checkbox, field, form, problemLine, range, select } from '../widgets.js';
import { deadEnd } from './notice.js';

/** @import { Context, Game } from '../types.js' */

/**
 * Replaces a list's values. The chosen one stays if it can, and otherwise gives way to `instead`.
 * @param {HTMLSelectElement} list
 * @param {string[]} values
 * @param {string | undefined} instead
 */
function offerOnly(list, values, instead) {
  const chosen = values.includes(list.value) ? list.value : instead;
  fill(list, ...values.map((value) => html('option', { selected: value === chosen }, value)));
}

/**
 * Who plays: only as many bots as leave a seat, and only those that can play there. Nobody waits
 * for a player who is alone with the house, so that table has no clock unless one is picked.
 * @param {Game} game
 */
function seatingFields(game) {
  const seats = select('seats', range(game.seats.min, game.seats.max), game.seats.default);
  const bots = select('bots', [0]);
  const strategy = select('strategy', []);
  const clock = select('clock', CLOCKS);
  let clockPicked = false;
  const manner = html('span');
  const strategyField = field('How the bots play', strategy, manner);

  function fit() {
    const able = strategiesFor(game, Number(seats.value));
    const counts = range(0, able.length > 0 ? Number(seats.value) - 1 : 0).map(String);
    const names = able.map((kind) => kind.strategy);
    offerOnly(bots, counts, counts.at(-1));
    offerOnly(strategy, names, names[0]);
    setText(manner, able[strategy.selectedIndex]?.description ?? '');
    strategyField.hidden = bots.value === '0';
    const alone = Number(bots.value) === Number(seats.value) - 1;
    if (!clockPicked) clock.value = String(alone ? 0 : SERVERS_CLOCK);
  }

  for (const list of [seats, bots, strategy]) list.addEventListener('change', fit);
  clock.addEventListener('change', () => (clockPicked = true));
  fit();
  return {
    menus: [field('Seats', seats), field('Bots among them', bots), field('Time to act', clock)],
    strategy: strategyField,
    read: () => ({
      seats: Number(seats.value),
      bots: Array(Number(bots.value)).fill(strategy.value),
      turn_seconds: turnSeconds(clock),
    }),
  };
}

/**
 * @param {Context} context
 * @param {string} name
 */
export function newTableScreen({ connect }, name) {
  const game = games.get(name);
  if (!game)
    return deadEnd('No such game', { message: 'the lobby shows the games that there are' });
  const connection = connect({});
  const problem = problemLine();
  const key = randomText();
  const seating = seatingFields(game);
  const options = optionFields(game);

  /** @param {FormData} data */
  const create = async (data) => {
    problem.clear();
    const { table } = await connection.insist({
      type: 'create',
      game: name,
      key,
      options: options.read(),
      ...seating.read(),
      private: data.has('private'),
    });
    location.replace(`#/table/${table}`);
  };

  return form(
    { class: 'panel sheet wide' },
    (data) => create(data).catch((refusal) => options.blame(refusal) || problem.show(refusal)),
    html('h1', {}, `A new table for ${game.title}`),
    html('div', { class: 'row wrap' }, ...seating.menus),
    seating.strategy,
    checkbox('private', 'Private', 'Not listed in the lobby: only your link leads here.', false),
    html('fieldset', {}, html('legend', {}, 'Rules'), rulesList(game.rules), options.element),
    problem.element,
    html(
      'div',
      { class: 'row wrap' },
      html('button', { class: 'primary' }, 'Open the table'),
      html('a', { class: 'button', href: '#/' }, 'Cancel'),
    ),
  );
}
