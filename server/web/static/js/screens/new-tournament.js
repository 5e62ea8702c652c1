// The form for a new tournament.

import { games, strategiesFor } from '../catalog.js';
import { randomText } from '../dicehall.js';
import { fill, html } from '../dom.js';
import { codeIn } from '../net/codes.js';
import { CLOCKS, optionFields, turnSeconds } from '../panels/game-fields.js';
import { schemaField } from '../schema-field.js';
import { complain, field, form, problemLine, range, select } from '../widgets.js';

/** @import { Refusal } from '../dicehall.js' */
/** @import { Context, Game } from '../types.js' */

const MOST_HOUSE_BOTS = 8;
const MOST_ROUNDS = 20;
const MOST_GAMES_PER_PAIR = 20;

/** @type {[number, string][]} */
const TIMES_TO_COME = [
  [30, '30 seconds'],
  [60, '1 minute'],
  [300, '5 minutes'],
  [3600, '1 hour'],
  [86400, '1 day'],
  [0, 'No limit'],
];

/** The fields that depend on the game. @param {Game} game */
function fieldsOf(game) {
  const strategies = strategiesFor(game, 2).map(({ strategy }) => strategy);
  const house = schemaField(
    {
      type: 'array',
      title: 'House bots',
      description: 'Each enters like a player.',
      items: { enum: strategies },
      // Where players come and go, two house bots would wait for one.
      maxItems: game.drop_in ? 1 : MOST_HOUSE_BOTS,
    },
    {},
  );
  house.element.toggleAttribute('hidden', strategies.length === 0);
  return { house, options: optionFields(game) };
}

function systemFields() {
  const system = select('system', [
    ['round_robin', 'Round robin'],
    ['swiss', 'Swiss'],
  ]);
  const rounds = select('rounds', [['', 'Enough to find a winner'], ...range(1, MOST_ROUNDS)]);
  const roundsField = field('Swiss rounds', rounds);
  const hint =
    'In a round robin everyone meets everyone. Swiss is shorter: a few rounds, each against someone near you in points.';
  const fit = () => (roundsField.hidden = system.value !== 'swiss');
  system.addEventListener('change', fit);
  fit();
  return {
    elements: [field('System', system, hint), roundsField],
    read: () => ({
      system: system.value,
      rounds: roundsField.hidden || !rounds.value ? undefined : Number(rounds.value),
    }),
  };
}

/** @param {Context} context */
export function newTournamentScreen({ connect }) {
  const connection = connect({});
  const problem = problemLine();
  const key = randomText();
  const forTwo = [...games.values()].filter(({ seats }) => seats.min <= 2 && seats.max >= 2);
  const name = html('input', { name: 'name', required: true, autocomplete: 'off' });
  const game = select(
    'game',
    forTwo.map((one) => [one.game, one.title]),
  );
  const clock = select('turn_seconds', CLOCKS);
  const wait = select('wait_seconds', TIMES_TO_COME, 60);
  const perPair = select('games_per_pair', range(1, MOST_GAMES_PER_PAIR), 2);
  const system = systemFields();
  const [houseSlot, optionsSlot] = [html('div', { class: 'slot' }), html('div', { class: 'slot' })];
  let own = fitGame();

  function fitGame() {
    const fields = fieldsOf(forTwo[game.selectedIndex]);
    fill(houseSlot, fields.house.element);
    fill(optionsSlot, fields.options.element);
    return fields;
  }

  async function create() {
    problem.clear();
    if (codeIn(name.value))
      return complain(name, 'That looks like a key or a code, which must stay secret');
    const { table } = await connection.insist({
      type: 'create_tournament',
      key,
      name: name.value.trim(),
      game: game.value,
      options: own.options.read(),
      turn_seconds: turnSeconds(clock),
      wait_seconds: Number(wait.value),
      games_per_pair: Number(perPair.value),
      ...system.read(),
      house: own.house.read(),
    });
    location.replace(`#/tournament/${table}`);
  }

  /** @param {Refusal} refusal */
  function refused(refusal) {
    const input = element.elements.namedItem(refusal.field ?? '');
    if (input instanceof HTMLElement) complain(input, `This ${refusal.problem}`);
    else if (!own.options.blame(refusal)) problem.show(refusal);
  }

  game.addEventListener('change', () => (own = fitGame()));
  const element = form(
    { class: 'panel sheet wide' },
    () => create().catch(refused),
    html('h1', {}, 'A new tournament'),
    field('Name of the tournament', name),
    html('div', { class: 'row wrap' }, field('Game', game), field('Games per pair', perPair)),
    ...system.elements,
    html('div', { class: 'row wrap' }, field('Time to act', clock), field('Time to come', wait)),
    html('small', {}, 'Whoever does not come to a game in time loses it.'),
    houseSlot,
    html('fieldset', {}, html('legend', {}, 'The game’s options'), optionsSlot),
    problem.element,
    html(
      'div',
      { class: 'row wrap' },
      html('button', { class: 'primary' }, 'Open for entries'),
      html('a', { class: 'button', href: '#/' }, 'Cancel'),
    ),
  );
  return element;
}
