// Who is in a tournament, and from its start how they stand.

import { html, refill } from '../dom.js';
import { button, counted, panel, standingsTable } from '../widgets.js';
import { namesIn, score } from './words.js';

const OUT = {
  in: '',
  withdrawn: 'withdrew',
  removed: 'removed by the organiser',
  absent: 'dropped out',
};

/**
 * @param {Wire.TournamentRow} entrant
 * @param {string} viewer
 */
function tagsOf({ player, bot, strategy }, viewer) {
  const tags = [player === viewer && 'you', bot && !strategy && 'bot'];
  return tags.flatMap((tag) => (tag ? [' ', html('span', { class: 'tag' }, tag)] : []));
}

/** @param {Wire.TournamentRow} entrant */
function remarksOn({ status, byes, absent, timeouts }) {
  const remarks = [
    OUT[status],
    byes > 0 && counted(byes, 'bye'),
    absent > 0 && `missed ${counted(absent, 'game')}`,
    timeouts > 0 && counted(timeouts, 'timeout'),
  ];
  return remarks.filter(Boolean).join(', ');
}

/**
 * The list before the start.
 * @param {string} viewer
 * @param {(player: string, name: string) => void} remove
 */
export function entrantsPanel(viewer, remove) {
  const list = html('ul', { class: 'tables' });
  const element = panel('Who is in', 'listing', list);
  return {
    element,
    /** @param {Wire.Tournament} tournament */
    draw(tournament) {
      element.hidden = tournament.status !== 'open';
      if (element.hidden) return;
      const names = namesIn(tournament);
      const rows = tournament.standings.map((entrant) => {
        const { player } = entrant;
        const name = names.get(player) ?? '';
        const attributes = {
          class: 'quiet',
          'aria-label': `Remove ${name}`,
          'data-player': player,
        };
        return html(
          'li',
          {},
          html('div', {}, html('bdi', {}, name), ...tagsOf(entrant, viewer)),
          tournament.organiser.player === viewer &&
            player !== viewer &&
            button('Remove', () => remove(player, name), attributes),
        );
      });
      refill(list, ...(rows.length > 0 ? rows : [html('li', { class: 'empty' }, 'Nobody yet.')]));
    },
  };
}

/**
 * @param {string} viewer
 * @param {(player: string) => void} showGames
 * @param {Element} crossTable
 */
export function standingsPanel(viewer, showGames, crossTable) {
  const title = html('h2');
  const table = html('div', { class: 'scrolls', role: 'group', 'aria-label': 'Standings' });
  const rules = html('ul', { class: 'tie-breaks' });
  const element = html('section', { class: 'panel listing' }, title, table, rules, crossTable);

  /**
   * @param {Wire.TournamentRow} entrant
   * @param {string} name
   */
  function row(entrant, name) {
    const { player, rank, points, won, drawn, lost } = entrant;
    const open = html(
      'button',
      { type: 'button', class: 'quiet', 'data-player': player, onclick: () => showGames(player) },
      html('bdi', {}, name),
    );
    return html(
      'tr',
      { 'aria-current': player === viewer && 'true' },
      html('td', {}, String(rank)),
      html(
        'th',
        { scope: 'row' },
        open,
        ...tagsOf(entrant, viewer),
        html('small', { class: 'below' }, remarksOn(entrant)),
      ),
      html('td', {}, html('b', {}, score(points))),
      html('td', {}, `${won}-${drawn}-${lost}`),
      ...entrant.tie_breaks.map((value) => html('td', {}, score(value))),
    );
  }

  return {
    element,
    /** @param {Wire.Tournament} tournament */
    draw(tournament) {
      const { status, reason, standings, tie_breaks: tieBreaks } = tournament;
      element.hidden = status !== 'playing' && tournament.games_finished === 0;
      if (element.hidden) return;
      const names = namesIn(tournament);
      title.textContent = reason === 'finished' ? 'Final standings' : 'Standings';
      const titles = [
        '#',
        'Player',
        'Pts',
        'W-D-L',
        ...tieBreaks.map((_, index) => `T${index + 1}`),
      ];
      const rows = standings.map((entrant) => row(entrant, names.get(entrant.player) ?? ''));
      refill(
        table,
        standingsTable(
          'A win is 1 point, and a draw ½. Choose a name for its games. Ties are broken by:',
          titles,
          rows,
        ),
      );
      refill(
        rules,
        ...tieBreaks.map((rule, index) =>
          html('li', {}, html('b', {}, `T${index + 1}, ${rule.title}: `), rule.description),
        ),
      );
    },
  };
}
