// The player's finished games, of every kind.

import { titleOf } from '../catalog.js';
import { fill, html } from '../dom.js';
import { button, nameList, panel, problemLine, ratingChange, tableLink } from '../widgets.js';

/** @import { Connection } from '../net/connection.js' */

export const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** @param {Wire.PastGame} past */
export function pastRow({ table, game, ended, result, against, rating, rating_before: before }) {
  const facts = [titleOf(game), DATE.format(ended)];
  const about = html(
    'div',
    {},
    html('b', { class: 'result' }, result),
    against.length > 0 ? ' against ' : ' alone',
    ...nameList(against),
    html('p', {}, facts.join(' · ')),
    rating !== undefined && html('p', {}, `Rating: ${ratingChange(before, rating)}`),
  );
  return html('li', {}, about, tableLink('replay', table, 'Replay'));
}

/** @param {Connection} connection */
export function historyPanel(connection) {
  const problem = problemLine();
  const list = html('ul', { class: 'tables' });
  const more = button('Earlier games', fetchPage);
  /** @type {number | undefined} */
  let before;

  function fetchPage() {
    more.hidden = true;
    connection.insist({ type: 'history', all: true, before }).then(({ games, next }) => {
      before = next;
      more.hidden = next === undefined;
      list.append(...games.map(pastRow));
      if (!list.firstChild)
        fill(list, html('li', { class: 'empty' }, 'You have finished no game yet.'));
    }, problem.show);
  }

  fetchPage();
  return panel('Your games', 'listing', list, more, problem.element);
}
