// Seats that someone has reserved for the player: a list for the lobby, and a notice for any screen.

import { titleOf } from '../catalog.js';
import { html, refill } from '../dom.js';
import { button, panel, problemLine, tableLink } from '../widgets.js';

/** @import { Connection } from '../net/connection.js' */
/** @import { Followed, MyGames } from '../net/my-games.js' */

/**
 * @param {MyGames} myGames
 * @param {Followed} invitation
 */
function describe({ hosts }, { table, game, seats, rematch_of: previous }) {
  const asker = previous && seats.find((occupant) => occupant && !occupant.strategy)?.name;
  if (asker) return [html('bdi', {}, asker), ` offers an unrated rematch at ${titleOf(game)}.`];
  const host = hosts.get(table);
  if (host) return [html('bdi', {}, host), ` invites you to ${titleOf(game)}.`];
  return [`A seat is reserved for you at ${titleOf(game)}.`];
}

/**
 * @param {MyGames} myGames
 * @param {string} here The table on the screen, which itself shows its seats and its rematch.
 */
export function invitationNotice(myGames, here) {
  const latest = myGames.invitations
    .filter(
      ({ table, rematch_of: previous }) =>
        !myGames.postponed.has(table) && table !== here && previous !== here,
    )
    .at(-1);
  if (!latest) return null;
  return html(
    'div',
    { class: 'panel row wrap' },
    html('p', {}, ...describe(myGames, latest)),
    html('a', { class: 'button primary', href: `#/table/${latest.table}` }, 'Take your seat'),
    button('Later', () => myGames.postponeInvitations()),
  );
}

/**
 * @param {MyGames} myGames
 * @param {Connection} connection
 * @param {AbortSignal} signal
 */
export function invitationsPanel(myGames, connection, signal) {
  const problem = problemLine();
  const list = html('ul', { class: 'tables' });
  const element = panel('Invitations', 'listing', list, problem.element);

  /** @param {string} table */
  function decline(table) {
    if (!confirm('Declining calls this game off for everyone. Decline anyway?')) return;
    problem.clear();
    connection.insist({ type: 'leave', table }).catch(problem.show);
  }

  /** @param {Followed} invitation */
  function row(invitation) {
    const { table } = invitation;
    const code = html('span', { class: 'tag code' }, table);
    return html(
      'li',
      {},
      html('div', {}, ...describe(myGames, invitation), ' ', code),
      tableLink('table', table, 'Accept'),
      button('Decline', () => decline(table), { 'aria-label': `Decline ${table}` }),
    );
  }

  myGames.follow(() => {
    element.hidden = myGames.invitations.length === 0;
    refill(list, ...myGames.invitations.map(row));
  }, signal);
  return element;
}
