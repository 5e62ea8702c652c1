// A table's log, played back with a slider. Every proof in it is checked anew.

import { gameAt, UNKNOWN_GAME } from '../catalog.js';
import { fill, html, setText } from '../dom.js';
import { createAnalysis } from '../panels/analysis.js';
import { replayVerdict } from '../panels/dice-verdict.js';
import { placeOf } from '../panels/fixture.js';
import { createRematch } from '../panels/rematch.js';
import { fetchRecording } from '../table/recording.js';
import { createScene } from '../table/scene.js';
import { button, problemLine } from '../widgets.js';
import { deadEnd, loading } from './notice.js';

/** @import { Recording } from '../table/recording.js' */
/** @import { Context, Game, Table } from '../types.js' */

const PAUSE_MS = 350;
const FRAMES_OF_HISTORY = 30;
const GONE = {
  message:
    'the log of this game has expired, unless the address is mistyped. A result stays in the list of your games after its log has gone',
};

/**
 * Hears the table without being there, for the offer of a rematch.
 * @param {Context} context
 * @param {string} id
 */
async function follow({ connect }, id) {
  const request = { type: 'watch', table: id, passive: true };
  const problem = problemLine();
  let viewer = '';
  /** @type {Table | undefined} */
  let table;
  const connection = connect({
    online({ player }) {
      viewer = player;
      if (table) look().then(rematch.refresh, problem.show);
    },
    message(message) {
      if (message.type === 'rematch') look().catch(problem.show);
      else rematch.hear(message);
    },
  });
  const rematch = createRematch(connection, (answer) => answer.catch(problem.show));

  async function look() {
    /** @type {any} */
    const joined = await connection.insist(request);
    table = /** @type {Table} */ ({ ...joined, viewer });
    rematch.draw(table);
    return table;
  }

  const offer = html('div', { class: 'slot' }, rematch.element, problem.element);
  return { connection, joined: await look(), offer };
}

/**
 * @param {Context} context
 * @param {string} id
 */
async function load(context, id) {
  const { connection, joined, offer } = await follow(context, id);
  if (joined.game === 'tournament') throw new Error('a tournament’s page has those of its games');
  const game = gameAt(joined);
  if (!game) throw new Error(UNKNOWN_GAME.message);
  const recording = await fetchRecording(game, joined, context.signal);
  const analysis = createAnalysis(connection, game);
  if (joined.status === 'over') analysis.draw(joined);
  return { game, recording, offer, review: analysis.element };
}

/**
 * @param {{game: Game, recording: Recording, offer: Element, review: Element}} loaded
 * @param {AbortSignal} signal
 */
function player({ game, recording, offer, review }, signal) {
  const { frames, whole } = recording;
  const last = frames.length - 1;
  const { fixture } = frames[0].table;
  const scene = createScene(game, frames[0].table, {
    act() {},
    preview: () => Promise.reject(),
    drawn() {},
  });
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
    offer,
    scene.latest,
    !!fixture && html('p', { class: 'stakes' }, ...placeOf(fixture)),
    !whole && html('p', {}, 'This is only the beginning of the log.'),
  );
  frames.forEach(scene.warnOf);
  seek(0);
  const back = html(
    'a',
    { class: 'button quiet', href: `#/table/${frames[0].table.table}` },
    'To the table',
  );
  return scene.layOut([html('span', { class: 'tag' }, 'Replay')], back, [
    deck,
    scene.seats,
    replayVerdict(recording),
    scene.events,
    review,
  ]);
}

/**
 * @param {Context} context
 * @param {string} id
 */
export function replayScreen(context, id) {
  const screen = loading('Fetching the replay…');
  load(context, id).then(
    (loaded) => fill(screen, player(loaded, context.signal)),
    (cause) =>
      fill(screen, deadEnd('There is no replay', cause.code === 'no_such_table' ? GONE : cause)),
  );
  return screen;
}
