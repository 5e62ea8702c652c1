// Seats that someone has reserved for the player: a list for the lobby, and a notice for any screen.

import { titleOf } from '../catalog.js';
import { fill, html } from '../dom.js';
import { button, panel, problemLine, tableLink } from '../widgets.js';

/** @import { Connection, Listener } from '../net/connection.js' */
/** @typedef {{table: string, game?: string, by?: string, dismissed?: boolean}} Invitation */

/** Outlives the screens, because `welcome` gives only the ids and `invited` comes only once. */
export class Invitations {
  /** The latest last. @type {Invitation[]} */
  waiting = [];
  #changes = new EventTarget();

  /**
   * @param {() => void} draw
   * @param {AbortSignal} signal
   */
  onChange(draw, signal) {
    this.#changes.addEventListener('change', draw, { signal });
  }

  /**
   * @param {Listener} listener
   * @returns {Listener} The same, noting the invitations that pass by.
   */
  overhear(listener) {
    /** @param {string} table */
    const recall = (table) => this.waiting.find((known) => known.table === table) ?? { table };
    return {
      online: (welcome) => {
        this.#set(welcome.invitations.map(recall));
        listener.online?.(welcome);
      },
      message: (message) => {
        const { type, table, game, by } = message;
        if (type === 'invited') this.#set([...this.#without(table), { table, game, by }]);
        else listener.message?.(message);
      },
    };
  }

  /** Ends the notices, and leaves the invitations in the lobby. */
  dismiss() {
    this.#set(this.waiting.map((invitation) => ({ ...invitation, dismissed: true })));
  }

  /** @param {string} table */
  remove(table) {
    this.#set(this.#without(table));
  }

  /** @param {string} table */
  #without(table) {
    return this.waiting.filter((invitation) => invitation.table !== table);
  }

  /** @param {Invitation[]} waiting */
  #set(waiting) {
    this.waiting = waiting;
    this.#changes.dispatchEvent(new Event('change'));
  }
}

/** @param {Invitation} invitation */
function describe({ game, by }) {
  if (!game || !by) return ['A seat is reserved for you.'];
  return [html('bdi', {}, by), ` invites you to ${titleOf(game)}.`];
}

/**
 * @param {Invitations} invitations
 * @param {string} [here] The table on the screen, which needs no notice.
 */
export function invitationNotice(invitations, here) {
  const latest = invitations.waiting
    .filter(({ table, dismissed }) => !dismissed && table !== here)
    .at(-1);
  if (!latest) return null;
  return html(
    'div',
    { class: 'panel row wrap' },
    html('p', {}, ...describe(latest)),
    html('a', { class: 'button primary', href: `#/table/${latest.table}` }, 'Take your seat'),
    button('Later', () => invitations.dismiss()),
  );
}

/**
 * @param {Invitations} invitations
 * @param {Connection} connection
 * @param {AbortSignal} signal
 */
export function invitationsPanel(invitations, connection, signal) {
  const problem = problemLine();
  const list = html('ul', { class: 'tables' });
  const element = panel('Invitations', 'listing', list, problem.element);

  /** @param {string} table */
  function decline(table) {
    if (!confirm('Declining calls this game off for everyone. Decline anyway?')) return;
    problem.clear();
    connection.ask({ type: 'leave', table }).then(() => invitations.remove(table), problem.show);
  }

  /** @param {Invitation} invitation */
  function row(invitation) {
    const { table } = invitation;
    return html(
      'li',
      {},
      html('div', {}, ...describe(invitation), ' ', html('span', { class: 'tag code' }, table)),
      tableLink('table', table, 'Accept'),
      button('Decline', () => decline(table), { 'aria-label': `Decline ${table}` }),
    );
  }

  element.hidden = true;
  invitations.onChange(() => {
    element.hidden = invitations.waiting.length === 0;
    fill(list, ...invitations.waiting.map(row));
  }, signal);
  return element;
}
