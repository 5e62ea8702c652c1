// A live table, for a player or a spectator.

import { games, UNKNOWN_GAME } from '../catalog.js';
import { fill, html } from '../dom.js';
import { createAnalysis } from '../panels/analysis.js';
import { chatPanel } from '../panels/chat.js';
import { createClock } from '../panels/clock.js';
import { createEnding } from '../panels/ending.js';
import { invitePanel, startButtons } from '../panels/invite.js';
import { createScene } from '../table/scene.js';
import { TableClient } from '../table/table-client.js';
import { button, problemLine } from '../widgets.js';
import { deadEnd, loading } from './notice.js';

/** @import { Action, Context, Game, Message, Table } from '../types.js' */

/** What to ask before a player leaves, if anything. @param {Table} table */
function leavingQuestion({ status, rated, reserved }) {
  if (rated) return 'This game is rated, and leaving is a loss. Leave anyway?';
  if (reserved) return 'Leaving calls this game off for everyone. Leave anyway?';
  return status === 'playing' ? 'Give up your seat at this table?' : null;
}

/**
 * @param {TableClient} client
 * @param {Game} game
 * @param {Table} first
 * @param {AbortSignal} signal
 */
function furnish(client, game, first, signal) {
  const { connection } = client;
  const id = first.table;
  const problem = problemLine();
  const clock = createClock(signal);
  const invite = invitePanel(id);
  const start = startButtons(game, (bots) => client.start(bots));
  const ending = createEnding(connection, game, id, problem.show);
  const chat = chatPanel((text) => connection.ask({ type: 'chat', table: id, text }));
  const analysis = createAnalysis(connection, game);
  const stakes = html('p', { class: 'stakes' }, 'This game is rated: leaving it is a loss.');
  const watching = html('span', { class: 'tag' }, 'Watching');
  const leave = button('Leave table', giveUpSeat, { class: 'quiet' });
  const scene = createScene(game, first, { act, drawn });
  const heading = html('div', { class: 'row' }, scene.headline, clock.element);
  const turn = html(
    'section',
    { class: 'panel turn' },
    heading,
    scene.controls,
    stakes,
    start.element,
    ending.element,
    problem.element,
  );
  const element = scene.layOut(
    [watching, leave],
    [
      turn,
      scene.seats,
      analysis.element,
      ending.statistics,
      invite.element,
      scene.events,
      chat.element,
    ],
  );
  let shown = first;

  /** @param {Action} action */
  function act(action) {
    problem.clear();
    client.act(action);
  }

  /**
   * @param {Table} table
   * @param {string} headline
   */
  function drawn(table, headline) {
    if (signal.aborted) return;
    shown = table;
    document.title = `${headline} · Dicehall`;
    element.dataset.status = table.status;
    watching.hidden = table.seat !== null;
    leave.hidden = table.seat === null || table.status === 'over';
    stakes.hidden = leave.hidden || !table.rated;
    for (const part of [clock, invite, start, ending, analysis]) part.draw(table);
  }

  function giveUpSeat() {
    const question = leavingQuestion(shown);
    if (question && !confirm(question)) return;
    if (shown.rated) client.forfeit().catch(problem.show);
    else
      connection.ask({ type: 'leave', table: id }).then(() => location.replace('#/'), problem.show);
  }

  /** @param {Message} message */
  function hear(message) {
    if (message.type === 'chat') chat.hear(message);
    if (message.type === 'rematch') ending.offeredBy(message.seat);
  }

  return { element, play: scene.play, alarm: scene.alarm, hear, refused: problem.show };
}

/**
 * @param {Context} context
 * @param {string} id
 * @param {'join' | 'watch'} role
 */
export function tableScreen(context, id, role) {
  const screen = loading('Finding the table…');
  /** @type {ReturnType<typeof furnish> | undefined} */
  let room;

  /** @param {{message: string}} cause */
  const failed = (cause) => fill(screen, deadEnd('You cannot enter that table', cause));

  const client = new TableClient(context, id, role, {
    frame(frame) {
      const game = games.get(frame.table.game);
      if (!game) return failed(UNKNOWN_GAME);
      if (!room) {
        room = furnish(client, game, frame.table, context.signal);
        fill(screen, room.element);
      }
      room.play(frame);
    },
    aside: (message) => room?.hear(message),
    alarm: (text) => room?.alarm(text),
    refused: (refusal) => room?.refused(refusal),
    failed,
  });
  return screen;
}
