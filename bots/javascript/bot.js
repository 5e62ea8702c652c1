// A Dicehall bot that plays SLOP. Make it yours by changing `choose`.
import { resolve } from 'node:path';
import process from 'node:process';
import { parseArgs } from 'node:util';
import { Hall, Refusal } from 'dicehall';
import { fileStorage } from 'dicehall/files';

/**
 * Returns one of `actions`. This leaves the paths whichever way helps the next seat less.
 * @param {string[]} actions
 * @param {{positions: number[], reversed: boolean}} state
 * @param {{dice: number, board: {snakes: number[][], ladders: number[][]}}} options
 * @param {number} seat
 */
function choose(actions, { positions, reversed }, { dice, board }, seat) {
  if (actions.includes('roll')) return 'roll';
  const rival = positions[(seat + 1) % positions.length];
  const gain = (/** @type {boolean} */ reverse) =>
    [...board.snakes, ...board.ladders]
      .map((path) => (reverse ? path.toReversed() : path))
      .filter(([start]) => start > rival && start <= rival + 6 * dice)
      .reduce((sum, [start, end]) => sum + end - start, 0);
  return gain(!reversed) < gain(reversed) ? 'toggle' : 'keep';
}

const { server, name, wait, tournament, ...flags } = parseArgs({
  options: {
    server: { type: 'string', default: 'ws://127.0.0.1:7070/v1/ws' },
    name: { type: 'string', default: 'JavaScript bot' },
    wait: { type: 'boolean' }, // Only accept invitations.
    tournament: { type: 'string' }, // The code of a tournament to enter.
    'ping-seconds': { type: 'string', default: '20' },
  },
}).values;
const tokenFile = `${name} ${server}`.replace(/[^\p{L}\p{N}_]+/gu, '-') + '.token';
const storage = fileStorage('.', (key) =>
  key.startsWith('dicehall.token') ? tokenFile : `${key}.shares`,
);

/** The token may be the only way back to a player and a rating, so it is never replaced. @param {any} why */
function giveUp({ code, message }) {
  const problem = storage.getItem('dicehall.token')?.trim()
    ? 'is unknown to this server, which may be on the wrong store'
    : 'is empty';
  console.error(
    code === 'bad_token'
      ? `${resolve(tokenFile)} ${problem}. To start as a new player, move that file away.`
      : message,
  );
  process.exit(1);
}

/** Any other error is a mistake in `choose` or a failed proof, and stops the bot. @param {unknown} why */
function report(why) {
  if (!(why instanceof Refusal) || why.code === 'illegal_action') throw why;
  console.log(`refused: ${why.message}`);
}

const { DICEHALL_PASSWORD: password, DICEHALL_JWT: jwt } = process.env;
const quietMs = 1000 * Number(flags['ping-seconds']);
const hall = new Hall(server, { name, bot: true, password, jwt, storage, quietMs });
const playing = new Set();
let isQueued = false;

/** @param {import('dicehall').Table} table */
async function play(table) {
  if (playing.has(table)) return;
  playing.add(table);
  try {
    const { winners } = await table.play(({ state, options }, { actions, seat }) =>
      choose(actions, state, options, seat),
    );
    const { seat, rated } = table.view;
    const result = winners.length === 0 ? 'ended' : winners.includes(seat ?? -1) ? 'won' : 'lost';
    console.log(table.id, rated ? 'rated' : 'unrated', result);
  } finally {
    playing.delete(table);
    table.close();
    queueIfIdle();
  }
}

function queueIfIdle() {
  if (wait || tournament || isQueued || playing.size > 0) return;
  isQueued = true;
  hall
    .queue({ game: 'slop', house: 'simple' })
    .finally(() => (isQueued = false))
    .then(play, (why) => (report(why), setTimeout(queueIfIdle, 10_000)))
    .catch(report);
}

const accept = (/** @type {string} */ id) => hall.join(id).then(play).catch(report);

hall.on('online', ({ name, player, tables, invitations }) => {
  console.log(`${name} is player ${player}`);
  for (const id of [...tables, ...invitations]) accept(id);
  if (tournament) hall.insist({ type: 'enter', table: tournament }).catch(report);
  if (tables.length === 0) queueIfIdle();
});
hall.on('message', ({ type, table }) => type === 'invited' && accept(table));
hall.on('link', (link) => link === 'offline' && console.log('reconnecting'));
hall.on('closed', giveUp);
