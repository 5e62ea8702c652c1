// The form for a new table.

import { games } from '../catalog.js';
import { randomText } from '../dicehall.js';
import { html } from '../dom.js';
import { optionFields } from '../panels/game-fields.js';
import { rulesList } from '../panels/rules.js';
import { seatingFields } from '../panels/table-fields.js';
import { checkbox, form, problemLine } from '../widgets.js';
import { deadEnd } from './notice.js';

/** @import { Context } from '../types.js' */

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
