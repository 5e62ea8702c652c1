// Fills free seats: the link for friends, and the buttons that start without them.

import { strategiesFor } from '../catalog.js';
import { html, setText } from '../dom.js';
import { hostOf } from '../table/frames.js';
import { button, field, select } from '../widgets.js';
import { publicSite } from './operator.js';

/** @import { Game, Table } from '../types.js' */

/**
 * @param {string} id
 * @param {'table' | 'tournament'} route
 */
export function invitePanel(id, route = 'table') {
  const value = `${publicSite()}/#/${route}/${id}`;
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
    html('h2', {}, route === 'table' ? 'Invite a friend' : 'Share the link'),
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
 * @param {Table} first
 * @param {(bots: string[]) => void} start
 */
export function startButtons(game, first, start) {
  let free = 0;
  // Bots that came with the table show which strategy its host chose.
  const chosen = first.seats.find((occupant) => occupant?.strategy)?.strategy;
  const able = strategiesFor(game, first.seats.length).map(({ strategy }) => strategy);
  const strategy = select(
    'strategy',
    able.map((name) => [name, name]),
    chosen,
  );
  const label = first.rematch_of ? 'Start without the others' : 'Start now';
  const asWeAre = button(label, () => start([]), { class: 'primary' });
  const withBots = button('Fill with bots and start', () =>
    start(Array(free).fill(strategy.value)),
  );
  const element = html(
    'div',
    { class: 'row wrap starting' },
    asWeAre,
    !game.drop_in &&
      able.length > 0 &&
      html('div', { class: 'row' }, field('Bots play', strategy), withBots),
  );
  return {
    element,
    /** @param {Table} table */
    draw(table) {
      free = table.seats.filter((occupant) => !occupant).length;
      const hosts = !table.reserved && (hostOf(table) ?? table.seat) === table.seat;
      element.hidden =
        table.status !== 'open' || table.seat === null || !(hosts || table.rematch_of);
      asWeAre.hidden = table.seats.length - free < game.seats.min;
    },
  };
}
