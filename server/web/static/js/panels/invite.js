// Fills free seats: the link for friends, and the buttons that start without them.

/*! Bundles qrcode-generator, © 2009 Kazuhiko Arase, under the MIT licence. */
import qrcode from 'qrcode-generator';

import { strategiesFor } from '../catalog.js';
import { html, setText, svg } from '../dom.js';
import { freeSeats, isHost, isOrphaned } from '../table/frames.js';
import { button, copyButton, field, range, select } from '../widgets.js';
import { publicSite } from './operator.js';

/** @import { Game, Table } from '../types.js' */

/** Black on white in either theme, with the margin that scanners need. @param {string} link */
function qrCode(link) {
  const code = qrcode(0, 'M');
  code.addData(link);
  code.make();
  const size = code.getModuleCount();
  const places = range(0, size - 1);
  const dots = places.flatMap((y) =>
    places.map((x) => (code.isDark(y, x) ? `M${x} ${y}h1v1h-1z` : '')),
  );
  const viewBox = `-4 -4 ${size + 8} ${size + 8}`;
  return svg(
    'svg',
    { class: 'qr', viewBox, role: 'img', 'aria-label': 'The link as a QR code' },
    svg('path', { d: dots.join('') }),
  );
}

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
  // Closing the sheet without sharing counts as an error.
  const share = button('Share', () => navigator.share({ url: value }).catch(() => {}));
  const element = html(
    'section',
    { class: 'panel invite' },
    html('h2', {}, route === 'table' ? 'Invite a friend' : 'Share the link'),
    qrCode(new URL(value).href),
    html(
      'p',
      { class: 'address' },
      `${publicSite().replace(/^\w+:\/\//, '')} · `,
      html('b', { class: 'code' }, id),
    ),
    html('div', { class: 'row' }, link, 'share' in navigator && share, copyButton(link)),
    html(
      'p',
      { class: 'row wrap spread' },
      html('a', { href: `#/guest/${id}`, target: '_blank' }, 'Join as someone else'),
      route === 'table' &&
        html('a', { href: `#/screen/${id}`, target: '_blank' }, 'Show on a big screen'),
    ),
  );

  return {
    element,
    /** @param {Table} table */
    draw(table) {
      element.hidden = table.status === 'over' || freeSeats(table) === 0;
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
  const asWeAre = button('Start now', () => start([]), { class: 'primary' });
  const withBots = button('Fill with bots and start', () =>
    start(Array(free).fill(strategy.value)),
  );
  const filling = html('div', { class: 'row' }, field('Bots play', strategy), withBots);
  const element = html('div', { class: 'row wrap starting' }, asWeAre, filling);
  return {
    element,
    /** @param {Table} table */
    draw(table) {
      free = table.seats.filter((occupant) => !occupant).length;
      const isOffer = !!table.rematch_of && !table.evening?.picked;
      const mayStart = isHost(table) || isOffer || isOrphaned(table);
      element.hidden = table.status !== 'open' || table.seat === null || !mayStart;
      asWeAre.hidden = table.seats.length - free < game.seats.min;
      filling.hidden = game.drop_in || able.length === 0 || free === 0;
      setText(asWeAre, free > freeSeats(table) ? 'Start without the others' : 'Start now');
    },
  };
}
