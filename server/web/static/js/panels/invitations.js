// Seats that someone has reserved for the player: a list for the lobby, and a notice for any screen.

import { titleOf } from '../catalog.js';
import { html, refill } from '../dom.js';
import { button, panel, problemLine, tableLink } from '../widgets.js';
import { countdown, timeToCome } from './clock.js';
import { closingNote } from './closing.js';

/** @import { Connection } from '../net/connection.js' */
/** @import { MyGames } from '../net/my-games.js' */
/** @import { Table } from '../types.js' */

/**
 * @param {MyGames} myGames
 * @param {Table} invitation
 */
function describe(myGames, invitation) {
  const { table, game, seats, fixture, rematch_of: previous, evening } = invitation;
  if (fixture)
    return [
      html('bdi', {}, fixture.name),
      `${fixture.system === 'round_robin' ? '' : `, round ${fixture.round}`}: your game against `,
      html('bdi', {}, myGames.opponentAt(invitation)),
      ' is ready. Declining or not coming forfeits it. ',
      countdown(timeToCome(invitation)),
    ];
  if (evening?.picked)
    return [`A seat is kept for you at the evening’s next game, ${titleOf(game)}.`];
  const asker = previous && seats.find((occupant) => occupant && !occupant.strategy)?.name;
  if (asker) return [html('bdi', {}, asker), ` offers an unrated rematch at ${titleOf(game)}.`];
  const host = myGames.hosts.get(table);
  if (host) return [html('bdi', {}, host), ` invites you to ${titleOf(game)}.`];
  return [`A seat is reserved for you at ${titleOf(game)}.`];
}

/**
 * @param {MyGames} myGames
 * @param {string} here The table or tournament on the screen, which itself shows its invitations.
 */
export function invitationNotice(myGames, here) {
  const elsewhere = myGames.invitations.filter(
    ({ table, fixture, rematch_of: previous }) =>
      !myGames.postponed.has(table) && ![table, previous, fixture?.tournament].includes(here),
  );
  // A tournament's game cannot wait.
  const latest = elsewhere.find(({ fixture }) => fixture) ?? elsewhere.at(-1);
  if (!latest) return null;
  return html(
    'div',
    { class: 'panel row wrap' },
    html('p', {}, ...describe(myGames, latest)),
    html('a', { class: 'button primary', href: `#/table/${latest.table}` }, 'Take your seat'),
    !latest.fixture && button('Later', () => myGames.postponeInvitations()),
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

  /** @param {Table} invitation */
  function decline({ table, fixture, evening }) {
    const cost = fixture ? 'forfeits this game: you lose it' : 'calls this game off for everyone';
    if (!evening?.picked && !confirm(`Declining ${cost}. Decline anyway?`)) return;
    problem.clear();
    connection.insist({ type: 'leave', table }).catch(problem.show);
  }

  /** @param {Table} invitation */
  function row(invitation) {
    const { table } = invitation;
    const code = html('span', { class: 'tag code' }, table);
    return html(
      'li',
      {},
      html('div', {}, ...describe(myGames, invitation), ' ', code, closingNote(invitation)),
      tableLink('table', table, 'Accept'),
      button('Decline', () => decline(invitation), { 'aria-label': `Decline ${table}` }),
    );
  }

  myGames.follow(() => {
    element.hidden = myGames.invitations.length === 0;
    refill(list, ...myGames.invitations.map(row));
  }, signal);
  return element;
}
