// How a game is presented, but for whatever its own script replaces.

import { die } from '../dice.js';
import { ownTurn } from '../dicehall.js';
import { html, svg } from '../dom.js';
import { namesOf } from '../table/narration.js';
import { labelledValues } from './values.js';
import { plainView } from './view.js';

/** @import { Presentation } from '../types.js' */

/**
 * @param {Wire.GameDescription} game
 * @returns {Presentation}
 */
export function plainPresentation(game) {
  return {
    view: (_, act) => plainView(game, act),
    quickActions: [],
    blankState: () => null,
    rules: () => [],
    optionFields: {},
    mootOptions: () => [],
    decisions: {},

    emblem() {
      const sides = game.sides?.[0] ?? 6;
      const usual = [...game.title.slice(0, 3)].map((letter) => 1 + (letter.charCodeAt(0) % sides));
      const { dice = usual, color = '', path } = game.picture ?? {};
      const faces = dice.map((face) => die(face, sides));
      const emblem = path
        ? html(
            'div',
            { class: 'emblem dice pictured' },
            svg('svg', { viewBox: '0 0 100 100', 'aria-hidden': 'true' }, svg('path', { d: path })),
            html('div', { class: 'dice flourish' }, ...faces),
          )
        : html('div', { class: 'emblem dice flourish' }, ...faces);
      emblem.style.backgroundColor = color;
      return emblem;
    },

    headline(table) {
      if (ownTurn(table)) return 'Your turn';
      const due = table.waiting.map(({ seat }) => seat);
      if (due.length > 2) return `Waiting for ${due.length} players`;
      return due.length > 0 ? `${namesOf(table.seats, due)} to play` : 'Ready to begin';
    },

    standing(table, seat) {
      const values = labelledValues(table, game.view?.seats ?? {}, seat).map(({ label, text }) =>
        html('span', {}, html('small', {}, label), ' ', html('b', {}, text), ' '),
      );
      return html('span', { class: 'values' }, ...values);
    },
  };
}
