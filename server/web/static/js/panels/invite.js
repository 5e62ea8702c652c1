// Fills free seats: the link for friends, and the buttons that start without them.

import { usualBots } from '../catalog.js';
import { html, setText } from '../dom.js';
import { button } from '../widgets.js';
import { publicSite } from './operator.js';

/** @import { Game, Table } from '../types.js' */

/** @param {string} id */
export function invitePanel(id) {
  const value = `${publicSite()}/#/table/${id}`;
  const link = html('input', {
    'aria-label': 'Invite link',
    readonly: true,
    value,
    onfocus: () => link.select(),
  });
  const copy = button('Copy', copyLink, { 'aria-live': 'polite' });
  const element = html(
    'section',
    { class: 'panel invite' },
    html('h2', {}, 'Invite a friend'),
    html('div', { class: 'row' }, link, copy),
    html(
      'p',
      {},
      'Sharing this browser? ',
      html('a', { href: `#/guest/${id}`, target: '_blank' }, 'Join as someone else'),
    ),
  );

  async function copyLink() {
    link.select();
    try {
      await navigator.clipboard.writeText(value);
      setText(copy, 'Copied');
    } catch {
      // Pages on plain HTTP have no `navigator.clipboard`.
      if (document.execCommand('copy')) setText(copy, 'Copied');
    }
  }

  return {
    element,
    /** @param {Table} table */
    draw(table) {
      element.hidden = table.status === 'over' || !table.seats.includes(null) || !!table.reserved;
    },
  };
}

/**
 * @param {Game} game
 * @param {(bots: string[]) => void} start
 */
export function startButtons(game, start) {
  let seats = 0;
  let free = 0;
  const asWeAre = button('Start now', () => start([]), { class: 'primary' });
  const withBots = button('Fill with bots and start', () => start(usualBots(game, seats, free)));
  const element = html('div', { class: 'row wrap' }, asWeAre, withBots);
  return {
    element,
    /** @param {Table} table */
    draw(table) {
      seats = table.seats.length;
      free = table.seats.filter((occupant) => !occupant).length;
      const host = table.seats.findIndex((occupant) => occupant?.player === table.creator);
      const mayHost = !table.reserved && (host < 0 || host === table.seat);
      element.hidden = table.status !== 'open' || table.seat === null || !mayHost;
      asWeAre.hidden = seats - free < game.seats.min;
    },
  };
}
