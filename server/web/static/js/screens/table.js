// A live table, for a player or a spectator.

import { gameAt, UNKNOWN_GAME } from '../catalog.js';
import { fill, html, refill } from '../dom.js';
import { noteLeaving } from '../net/left-tables.js';
import { absenceNote } from '../panels/absence.js';
import { admissionNote } from '../panels/admission.js';
import { alertPanel } from '../panels/alerts.js';
import { createAnalysis } from '../panels/analysis.js';
import { keepAwake } from '../panels/awake.js';
import { chatPanel } from '../panels/chat.js';
import { createClock } from '../panels/clock.js';
import { closingNote } from '../panels/closing.js';
import { createDiceMark } from '../panels/dice-mark.js';
import { createDiceVerdict } from '../panels/dice-verdict.js';
import { createEnding } from '../panels/ending.js';
import { createFixture } from '../panels/fixture.js';
import { hostControls, unseatingQuestion } from '../panels/host.js';
import { invitePanel, startButtons } from '../panels/invite.js';
import { createNextGame } from '../panels/next-game.js';
import { createRematch } from '../panels/rematch.js';
import { eveningPanel } from '../panels/result.js';
import { slowLineNote } from '../panels/slow-line.js';
import { hasStakes, wasPlayed } from '../table/frames.js';
import { membersOf } from '../table/narration.js';
import { createScene } from '../table/scene.js';
import { TableClient } from '../table/table-client.js';
import { missedNote } from '../tournament/missed.js';
import { button, problemLine } from '../widgets.js';
import { deadEnd, loading } from './notice.js';

/** @import { Context, Game, Message, Table } from '../types.js' */

/** The screen's name in the address. @typedef {'table' | 'watch' | 'screen'} Route */

/** What to ask before a player leaves, if anything. @param {Table} table */
function leavingQuestion({ status, rated, reserved, fixture, evening }) {
  if (fixture) return 'Leaving loses this game of the tournament. Leave anyway?';
  if (rated) return 'This game is rated, and leaving is a loss. Leave anyway?';
  if (reserved && !evening?.picked)
    return 'Leaving calls this game off for everyone. Leave anyway?';
  return status === 'playing' ? 'Give up your seat at this table?' : null;
}

/**
 * @param {TableClient} client
 * @param {Game} game
 * @param {Table} first
 * @param {Route} route
 * @param {Context} context
 */
function furnish(client, game, first, route, context) {
  const cameToPlay = route === 'table';
  const { connection } = client;
  const { signal } = context;
  const id = first.table;
  const problem = problemLine();
  const clock = createClock(signal);
  const invite = invitePanel(id);
  const waiting = slowLineNote(signal);
  const start = startButtons(game, first, (bots) => attendOnce(() => client.start(bots)));
  const absence = absenceNote(game, () => attendOnce(() => client.join()));
  const admission = admissionNote(cameToPlay, () => attendOnce(() => client.join()));
  /** In place of this table in the history, or Back would only lead to being sent on again. */
  const goTo = (/** @type {string} */ table) => location.replace(`#/${route}/${table}`);
  const nextGame = createNextGame(connection, goTo);
  const pick = () => nextGame.open(shown);
  const rematch = createRematch(connection, attend, { pick, goTo });
  const host = hostControls((type) => attend(connection.ask({ type, table: id })), pick);
  const evening = eveningPanel();
  const fixture =
    route !== 'screen' && first.fixture
      ? createFixture(context, first.fixture, cameToPlay)
      : undefined;
  const missed = missedNote();
  const replay = html('a', { class: 'button quiet', href: `#/replay/${id}` }, 'Replay it so far');
  const sequel = fixture?.onward ?? rematch.element;
  const ending = createEnding(connection, game, first, sequel, problem.show);
  const chat = chatPanel(
    {
      ask: (request) => connection.ask({ ...request, table: id }),
      viewer: () => first.viewer ?? '',
      members: () => membersOf(shown),
    },
    signal,
  );
  const analysis = createAnalysis(connection, game);
  const dice = createDiceVerdict(game, () => client.findings, signal);
  const mark = createDiceMark(() => client.findings);
  const stakes = html('p', { class: 'stakes' }, 'This game is rated: leaving it is a loss.');
  const closing = html('div', { class: 'slot' });
  const watching = html('span', { class: 'tag' }, 'Watching');
  const leave = button('Leave table', giveUpSeat, { class: 'quiet' });
  const scene = createScene(game, first, {
    act: (action) => attend(client.attempt(action)),
    preview: () => connection.insist({ type: 'preview', table: id }),
    drawn,
    unseat(player, name) {
      if (confirm(unseatingQuestion(shown, !!game.drop_in, name)))
        attend(connection.ask({ type: 'unseat', table: id, player }));
    },
  });
  const heading = html('div', { class: 'row' }, scene.headline, clock.element);
  const turn = html(
    'section',
    { class: 'panel turn' },
    heading,
    // All that comes and goes is below the controls, so that nothing moves under a finger.
    scene.controls,
    waiting.element,
    problem.element,
    host.note,
    missed.element,
    absence.element,
    admission.element,
    start.element,
    ending.element,
    scene.advice,
    scene.latest,
    fixture?.element ?? stakes,
    closing,
    host.tools,
  );
  const element = scene.layOut([watching, mark.element], leave, [
    turn,
    scene.seats,
    evening.element,
    dice.element,
    analysis.element,
    ending.statistics,
    invite.element,
    scene.events,
    chat.element,
    cameToPlay ? alertPanel() : null,
    game.drop_in ? replay : null,
  ]);
  element.append(mark.sheet, nextGame.element);
  const notes = [start, absence, admission, host, rematch, ending, evening];
  const parts = [mark, clock, invite, ...(route === 'screen' ? [] : [dice, analysis]), ...notes];
  let shown = first;
  let asking = false;

  /** Shows that a tap waits for its answer, and then any refusal. @param {Promise<unknown>} answer */
  function attend(answer) {
    problem.clear();
    return waiting.until(answer).catch(problem.show);
  }

  /** The second half of a double tap asks nothing. @param {() => Promise<unknown>} request */
  async function attendOnce(request) {
    if (asking) return;
    asking = true;
    await attend(request());
    asking = false;
  }

  /** The buttons that had the focus have gone, and on a phone the board or the result is at the top. */
  function turnToPlay() {
    if (chat.element.contains(document.activeElement)) return;
    scene.controls.querySelector('button')?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /**
   * @param {Table} table
   * @param {string} headline
   */
  function drawn(table, headline) {
    if (signal.aborted) return;
    const before = shown.status;
    shown = table;
    document.title = `${headline} · Dicehall`;
    element.dataset.status = table.status;
    element.classList.toggle('unplayed', !wasPlayed(table));
    scene.latest.hidden = !!table.paused;
    replay.hidden = table.status !== 'playing';
    watching.hidden = table.seat !== null;
    leave.hidden = table.seat === null || table.status === 'over';
    stakes.hidden = leave.hidden || !table.rated;
    for (const part of parts) part.draw(table);
    fixture?.draw(table);
    chat.relabel();
    refill(closing, closingNote(table));
    if (before !== table.status) turnToPlay();
  }

  function giveUpSeat() {
    const question = leavingQuestion(shown);
    if (question && !confirm(question)) return;
    if (hasStakes(shown)) return attend(client.leave({ stays: true }));
    if (game.drop_in) noteLeaving(shown);
    return attend(client.leave().then(() => location.replace('#/')));
  }

  /** @param {Message} message */
  function hear(message) {
    if (message.table !== id) rematch.hear(message);
    else if (message.type === 'chat') chat.hear(message);
  }

  /** @param {Message} joined */
  function entered(joined) {
    problem.clear();
    chat.catchUp(joined.chat);
    rematch.refresh();
    if (first.fixture && cameToPlay) missed.fetch(connection, first.fixture, first.viewer ?? '');
  }

  return { element, scene, hear, entered, refused: problem.show };
}

/**
 * @param {Context} context
 * @param {string} id
 * @param {Route} route
 */
export function tableScreen(context, id, route) {
  keepAwake(context.signal);
  const screen = loading('Finding the table…');
  /** @type {ReturnType<typeof furnish> | undefined} */
  let room;

  /** @param {{message: string}} cause */
  const failed = (cause) => fill(screen, deadEnd('You cannot enter that table', cause));

  const client = new TableClient(context, id, route === 'table' ? 'join' : 'watch', {
    frame(frame) {
      if (frame.table.game === 'tournament')
        return location.replace(`#/tournament/${frame.table.table}`);
      if (!room) {
        const game = gameAt(frame.table);
        if (!game) return failed(UNKNOWN_GAME);
        room = furnish(client, game, frame.table, route, context);
        fill(screen, room.element);
      }
      room.scene.play(frame);
    },
    recalled: (frames) => room?.scene.recall(frames),
    entered: (joined) => room?.entered(joined),
    aside: (message) => room?.hear(message),
    alarm: (text) => room?.scene.alarm(text),
    refused: (refusal) => room?.refused(refusal),
    failed,
  });
  return screen;
}
