// What a live table and a replay share: the game's stage, the headline, the seats and the events.

import { ownTurn } from '../dicehall.js';
import { fill, html, setText } from '../dom.js';
import { eventsPanel, lineOf } from '../panels/events.js';
import { rulesButton } from '../panels/rules.js';
import { seatsPanel } from '../panels/seats.js';
import { billing, latecomers, namesOf } from './narration.js';
import { Pacer } from './pacer.js';

/** @import { Action, Frame, Game, Message, Table, Tween } from '../types.js' */

/**
 * @param {Game} game
 * @param {Table} table
 */
function headlineOf(game, table) {
  if (table.status === 'open') {
    const isGathered = table.evening?.picked || !table.seats.includes(null);
    return `Waiting for ${latecomers(table) || (isGathered ? 'the start' : 'players')}`;
  }
  if (table.status === 'playing') return table.paused ? 'Paused' : game.ui.headline(table);
  if (table.outcome?.reason === 'cancelled') return 'Called off';
  if (table.outcome?.unplayed) return 'This invitation has expired';
  const winners = table.outcome?.winners ?? [];
  const names = namesOf(billing(table), winners);
  if (winners.length > 1) return `${names} share the win!`;
  const byDefault = ['walkover', 'timed_out'].includes(table.outcome?.reason ?? '');
  if (winners.length === 0) return byDefault ? 'Both lose' : 'Over, with no winner';
  return winners[0] === table.seat ? 'You win!' : `${names} wins!`;
}

/**
 * @param {Game} game
 * @param {Table} first
 * @param {object} handlers
 * @param {(action: Action) => void} handlers.act
 * @param {() => Promise<Message>} handlers.preview
 * @param {(table: Table, headline: string) => void} handlers.drawn
 * @param {(player: string, name: string) => void} [handlers.unseat]
 */
export function createScene(game, first, { act, preview, drawn, unseat }) {
  const view = game.ui.view(first, actOnWhatIsShown, preview);
  const latest = html('div', { class: 'latest' });
  const headline = html('h2', { class: 'headline', 'aria-live': 'polite' });
  const alarm = html('p', { class: 'alarm', role: 'alert' });
  const seats = seatsPanel(game, unseat);
  const events = eventsPanel();
  const pacer = new Pacer(play);
  let shown = first;
  let hasFailed = false;

  /** @param {Action} action */
  function actOnWhatIsShown(action) {
    const turn = ownTurn(shown);
    if (turn) act({ ...action, step: turn.step + (shown.unanswered?.length ?? 0) });
  }

  /** @param {Table} table */
  function draw(table) {
    const text = headlineOf(game, table);
    const awaiting = table.unanswered?.some(({ action }) => !game.ui.quickActions.includes(action));
    const allowed = pacer.behind || awaiting ? [] : (ownTurn(table)?.actions ?? []);
    if (table.lastTold !== shown.lastTold)
      fill(latest, table.lastTold ? lineOf(table.lastTold) : null);
    shown = table;
    view.draw(table, allowed);
    seats.draw(table);
    setText(headline, text);
    drawn(table, text);
  }

  /** The alarm stays: a later good roll does not make up for a bad one. @param {Frame} frame */
  function warnOf({ problem, table, events: happened }) {
    if (happened.some(({ type }) => type === 'rekeyed') && !alarm.textContent) {
      setText(
        alarm,
        'The server has replaced its promise for the next roll, as after a restore or time off.',
      );
    }
    if (!problem) return;
    hasFailed = true;
    setText(alarm, `Do not trust these dice. The proof of update ${table.seq} failed: ${problem}.`);
  }

  /**
   * @param {Frame} frame
   * @param {Tween} tween
   */
  async function play(frame, tween) {
    if (frame.events.some(({ type }) => type === 'rolled' || type === 'lifted'))
      view.draw(shown, []);
    for (const event of frame.events) await view.animate(event, tween, frame.table);
    warnOf(frame);
    events.add(frame);
    draw(frame.table);
  }

  return {
    headline,
    controls: view.controls,
    advice: view.advice ?? null,
    latest,
    seats: seats.element,
    events: events.element,
    warnOf,

    /** A failed proof matters more. @param {string} text */
    alarm(text) {
      if (!hasFailed) setText(alarm, text);
    },

    /** @param {Frame} frame */
    play: (frame) => pacer.push(frame),

    /** Lists what happened before the first frame. @param {Frame[]} frames */
    recall: (frames) => frames.forEach(events.add),

    /** Goes straight to the last of `history`. @param {Frame[]} history */
    async jump(history) {
      await pacer.skip();
      events.clear();
      for (const frame of history) {
        events.add(frame);
        for (const event of frame.events)
          await view.animate(event, async (_, finish) => finish?.(1), frame.table);
      }
      draw(history[history.length - 1].table);
    },

    /**
     * @param {Element[]} tags Beside the title.
     * @param {Element} exit At the end of the title's row.
     * @param {(Element | null)[]} panels Beside the stage.
     */
    layOut(tags, exit, panels) {
      const title = html(
        'div',
        { class: 'table-title' },
        html('h1', {}, game.title),
        html('span', { class: 'tag code' }, first.table),
        first.rated && html('span', { class: 'tag rated' }, 'Rated'),
        first.practice &&
          html('span', { class: 'tag', title: 'The dice may be scripted.' }, 'Practice'),
        ...tags,
        rulesButton(game, first),
        exit,
      );
      const side = html('div', { class: 'side' }, ...panels);
      return html(
        'div',
        { class: game.drop_in ? 'table drop-in' : 'table', 'data-game': game.game },
        title,
        alarm,
        html('div', { class: 'stage' }, view.stage),
        side,
      );
    },
  };
}
