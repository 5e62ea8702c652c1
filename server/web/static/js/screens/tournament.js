// A tournament, for its organiser, its entrants and anyone who has the link.

import { closesAfter } from '../dicehall.js';
import { fill, html, refill, setText } from '../dom.js';
import { keepAwake } from '../panels/awake.js';
import { chatPanel } from '../panels/chat.js';
import { closingNote } from '../panels/closing.js';
import { invitePanel } from '../panels/invite.js';
import { slowLineNote } from '../panels/slow-line.js';
import { createCrossTable } from '../tournament/cross-table.js';
import { downloadsPanel } from '../tournament/downloads.js';
import { entrantSheet, playingPanel } from '../tournament/matches.js';
import { missedNote } from '../tournament/missed.js';
import { organiserPanel } from '../tournament/organiser.js';
import { ownPlace } from '../tournament/own-place.js';
import { entrantsPanel, standingsPanel } from '../tournament/standings.js';
import { resultOf, summaryOf, termsPanel } from '../tournament/terms.js';
import { TournamentClient } from '../tournament/tournament-client.js';
import { createUsher } from '../tournament/usher.js';
import { membersOf, progressOf } from '../tournament/words.js';
import { problemLine } from '../widgets.js';
import { deadEnd, loading } from './notice.js';

/** @import { Context, Message, Table } from '../types.js' */

/**
 * @param {TournamentClient} client
 * @param {Wire.Tournament} first
 * @param {{chat: Element, closing: Element}} parts Those that come from `joined`.
 * @param {Context} context
 */
function furnish(client, first, { chat, closing }, context) {
  const { myGames, signal } = context;
  const { player } = client;
  const id = first.table;
  const problem = problemLine();
  const waiting = slowLineNote(signal);
  const progress = html('span', { class: 'tag' });
  const result = html('div', { class: 'result-line', role: 'status' });
  const summary = html('p');
  const usher = createUsher(context);
  const own = ownPlace(player, (type) => attendOnce(() => client.request(type)));
  const missed = missedNote();
  const organiser = organiserPanel(
    player,
    () => attendOnce(() => client.start()),
    () => attendOnce(() => client.request('call_off')),
  );
  const crossTable = createCrossTable(player, (wanted) => client.wantCrossTable(wanted));
  const entrants = entrantsPanel(player, remove);
  const standings = standingsPanel(player, showGames, crossTable.element);
  const playing = playingPanel(player);
  const sheet = entrantSheet(player, remove, (entrant) =>
    attendOnce(() => client.request('enter', { player: entrant })),
  );
  const invite = invitePanel(id, 'tournament').element;
  const downloads = downloadsPanel(id);
  const head = html(
    'section',
    { class: 'panel listing' },
    html('h1', {}, html('bdi', {}, first.name)),
    summary,
    html('p', { class: 'row wrap' }, progress, html('span', { class: 'tag code' }, id)),
    result,
    missed.element,
    usher.element,
    own.element,
    waiting.element,
    problem.element,
    closing,
  );
  const element = html(
    'div',
    { class: 'tournament' },
    html('div', { class: 'side' }, head, organiser.element, standings.element),
    html(
      'div',
      { class: 'side' },
      playing.element,
      termsPanel(first),
      entrants.element,
      chat,
      downloads,
    ),
    sheet.element,
  );
  let shown = first;
  let asking = false;

  /** The second half of a double tap asks nothing. @param {() => Promise<unknown>} request */
  async function attendOnce(request) {
    if (asking) return;
    asking = true;
    problem.clear();
    await waiting.until(request()).catch((refusal) => {
      problem.show(refusal);
      problem.element.scrollIntoView({ block: 'nearest' });
    });
    asking = false;
  }

  /** @param {string} entrant */
  function showGames(entrant) {
    attendOnce(async () => sheet.show(await client.withGamesOf(entrant), entrant));
  }

  /**
   * @param {string} entrant
   * @param {string} name
   */
  function remove(entrant, name) {
    const cost =
      shown.status === 'open' ? 'They cannot enter again.' : 'They lose all their remaining games.';
    const meant = confirm(`Remove ${name} from the tournament? ${cost}`);
    if (meant) attendOnce(() => client.request('withdraw', { player: entrant }));
    return meant;
  }

  function drawOwn() {
    const game = myGames.gameIn(id);
    usher.draw(game);
    own.draw(shown, game !== undefined);
  }

  /** @param {Wire.Tournament} tournament */
  function draw(tournament) {
    shown = tournament;
    document.title = `${tournament.name} · Dicehall`;
    fill(summary, ...summaryOf(tournament));
    setText(progress, progressOf(tournament));
    refill(result, tournament.status === 'over' && html('p', {}, ...resultOf(tournament)));
    for (const part of [organiser, entrants, standings, crossTable, playing]) part.draw(tournament);
    // Passing the link on is the organiser's first task, and comes last for anyone else.
    const gathers = tournament.status === 'open' && tournament.organiser.player === player;
    const above = gathers ? head : entrants.element;
    if (above.nextSibling !== invite) above.after(invite);
    missed.draw(tournament, player);
    downloads.hidden = standings.element.hidden;
    drawOwn();
  }

  /** @param {Message} update */
  function hear({ events }) {
    for (const event of events)
      if (event.type === 'withdrew' && event.player === player) own.noteLeaving(event.status);
  }

  myGames.follow(drawOwn, signal);
  return { element, draw, hear, members: () => membersOf(shown) };
}

/**
 * @param {Context} context
 * @param {string} id
 */
export function tournamentScreen(context, id) {
  keepAwake(context.signal);
  const screen = loading('Finding the tournament…');
  /** @type {ReturnType<typeof furnish> | undefined} */
  let page;
  const chat = chatPanel(
    {
      ask: (request) => client.connection.ask({ ...request, table: id }),
      viewer: () => client.player,
      members: () => page?.members() ?? [],
    },
    context.signal,
  );

  const closing = html('div', { class: 'slot' });
  /** The tournament's own `joined`. @type {Table} */
  let table;

  /** @param {any} latest */
  function noteClosing(latest) {
    table = latest;
    refill(closing, closingNote(table));
  }

  /** @type {TournamentClient} */
  const client = new TournamentClient(context, id, {
    entered(joined) {
      if (joined.game !== 'tournament') return location.replace(`#/table/${id}`);
      chat.catchUp(joined.chat);
      noteClosing({ ...joined, epoch: joined.at - performance.now() });
    },
    report(tournament) {
      if (!page) {
        page = furnish(client, tournament, { chat: chat.element, closing }, context);
        fill(screen, page.element);
      }
      page.draw(tournament);
      chat.relabel();
    },
    heard(message) {
      if (message.type === 'chat') chat.hear(message);
      if (message.type !== 'update') return;
      page?.hear(message);
      noteClosing({ ...table, status: message.status, closes_at: closesAfter(table, message) });
    },
    failed: (cause) => fill(screen, deadEnd('That tournament cannot be shown', cause)),
  });
  return screen;
}
