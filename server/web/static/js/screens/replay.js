// A table's log, played back with a slider. Every proof in it is checked anew.

import { games, UNKNOWN_GAME } from '../catalog.js';
import { fill, html, setText } from '../dom.js';
import { ProofChecker } from '../fair/proof-checker.js';
import { fetchLog } from '../net/log.js';
import { createAnalysis } from '../panels/analysis.js';
import { nextFrame, stillFrame } from '../table/frames.js';
import { createScene } from '../table/scene.js';
import { button } from '../widgets.js';
import { deadEnd, loading } from './notice.js';

/** @import { Context, Frame, Game } from '../types.js' */

const PAUSE_MS = 350;
const FRAMES_OF_HISTORY = 30;

/**
 * @param {Context} context
 * @param {string} id
 */
async function load({ connect, signal }, id) {
  // The log lacks what only `joined` has, such as a game's own fields and, in format 1, the outcome.
  const connection = connect({});
  const joined = await connection.insist({ type: 'watch', table: id });
  const game = games.get(joined.game);
  if (!game) throw new Error(UNKNOWN_GAME.message);
  const [header, ...updates] = await fetchLog(joined.table, signal);

  const state = game.ui.blankState(header.seats.length);
  const checker = new ProofChecker(header);
  const frames = [
    stillFrame({ ...joined, ...header, state, seq: 0, seat: null, waiting: [], away: [] }),
  ];
  for (const update of updates)
    frames.push(nextFrame(game.events, frames[frames.length - 1].table, update, checker));
  const analysis = createAnalysis(connection, game);
  if (joined.status === 'over') analysis.draw(/** @type {any} */ (joined));
  return { game, frames, review: analysis.element, whole: updates.length === header.updates };
}

/**
 * @param {{game: Game, frames: Frame[], review: Element, whole: boolean}} recording
 * @param {AbortSignal} signal
 */
function player({ game, frames, review, whole }, signal) {
  const last = frames.length - 1;
  const scene = createScene(game, frames[0].table, { act() {}, drawn() {} });
  const slider = html('input', {
    type: 'range',
    max: last,
    'aria-label': 'Step',
    oninput: () => seek(slider.valueAsNumber),
  });
  const counter = html('span', { class: 'clock' });
  const toggle = button('Play', () => (run ? pause() : play()), { class: 'primary' });
  let position = 0;
  /** Identifies the playback under way. @type {symbol | null} */
  let run = null;

  /** @param {number} step */
  function mark(step) {
    position = Math.max(0, Math.min(last, step));
    slider.valueAsNumber = position;
    setText(counter, `${position} / ${last}`);
  }

  function pause() {
    run = null;
    setText(toggle, 'Play');
  }

  /** @param {number} step */
  function seek(step) {
    pause();
    mark(step);
    return scene.jump(frames.slice(Math.max(0, position - FRAMES_OF_HISTORY), position + 1));
  }

  async function play() {
    if (position === last) await seek(0);
    const thisRun = (run = Symbol());
    setText(toggle, 'Pause');
    while (run === thisRun && !signal.aborted) {
      if (position === last) return pause();
      mark(position + 1);
      await scene.play(frames[position]);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }

  const deck = html(
    'section',
    { class: 'panel turn' },
    html('div', { class: 'row' }, scene.headline, counter),
    scene.controls,
    slider,
    html(
      'div',
      { class: 'row wrap' },
      button('Back', () => seek(position - 1)),
      toggle,
      button('Next', () => seek(position + 1)),
    ),
    !whole && html('p', {}, 'This is only the beginning of the log.'),
  );
  frames.forEach(scene.warnOf);
  seek(0);
  const back = html(
    'a',
    { class: 'button quiet', href: `#/table/${frames[0].table.table}` },
    'To the table',
  );
  return scene.layOut(
    [html('span', { class: 'tag' }, 'Replay'), back],
    [deck, scene.seats, scene.events, review],
  );
}

/**
 * @param {Context} context
 * @param {string} id
 */
export function replayScreen(context, id) {
  const screen = loading('Fetching the replay…');
  load(context, id).then(
    (recording) => fill(screen, player(recording, context.signal)),
    (cause) => fill(screen, deadEnd('There is no replay', cause)),
  );
  return screen;
}
