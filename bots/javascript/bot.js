// A Dicehall bot that plays SLOP. Make it yours by changing `choose`.
import { createHash, randomBytes } from 'node:crypto';
import { on, once } from 'node:events';
import fs from 'node:fs';
import { resolve } from 'node:path';
import process from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import WebSocket from 'ws';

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
const seedsFile = tokenFile.replace(/token$/, 'shares');

const sealOf = (/** @type {string} */ share) => createHash('sha256').update(share).digest('hex');

const CHAIN_LENGTH = 256;

/** Each share is the hash of the one before, and they are sent from the end. @param {string} seed */
function chainFrom(seed) {
  const chain = [`${seed}`];
  while (chain.length < CHAIN_LENGTH) chain.push(sealOf(chain[chain.length - 1]));
  return chain;
}

/**
 * Our part in fair dice: a roll's share opens our `seal`, and is the next seal too.
 * @param {Record<string, string>} seeds
 * @param {string} table
 * @param {string} seal
 */
function stamp(seeds, table, seal) {
  const chain = chainFrom(seeds[table]);
  let share = chain[chain.indexOf(seal) - 1];
  if (!share) {
    seeds[table] = randomBytes(32).toString('hex');
    save(seedsFile, JSON.stringify(seeds));
    share = chainFrom(seeds[table])[CHAIN_LENGTH - 1];
  }
  return { entropy: share, seal: share };
}

/**
 * Replaces a private file whole, and `durably` so that a power cut leaves it.
 * @param {string} file
 * @param {string} text
 */
function save(file, text, durably = false) {
  fs.writeFileSync(`${file}.partial`, text, { mode: 0o600, flush: durably });
  fs.renameSync(`${file}.partial`, file);
  if (!durably || process.platform === 'win32') return; // Windows cannot sync a folder.
  const folder = fs.openSync('.', 'r');
  fs.fsyncSync(folder);
  fs.closeSync(folder);
}

/**
 * The file may be the only way back to a player and a rating, so it is never replaced.
 * @param {string} problem
 */
function giveUp(problem) {
  console.error(`${resolve(tokenFile)} ${problem}. To start as a new player, move that file away.`);
  process.exit(1);
}

function loadToken() {
  try {
    return fs.readFileSync(tokenFile, 'utf8').trim() || giveUp('is empty');
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    return code === 'ENOENT' ? undefined : giveUp(`cannot be read: ${message}`);
  }
}

/** @returns {Record<string, string>} */
function loadSeeds() {
  try {
    return JSON.parse(fs.readFileSync(seedsFile, 'utf8'));
  } catch {
    return {}; // Without them, play goes on with new chains.
  }
}

/** Plays at any number of tables until the connection ends. @param {WebSocket} socket */
async function play(socket) {
  const unanswered = new Map();
  const tables = new Map();
  const seeds = loadSeeds();
  let id = 0;
  const send = (/** @type {object} */ request) => {
    unanswered.set(++id, request);
    socket.send(JSON.stringify({ ...request, id }));
  };
  const queueIfIdle = () => {
    if (!wait && !tournament && !tables.size)
      send({ type: 'queue', game: 'slop', house: 'simple' });
  };

  const newcomer = { name, password: process.env.DICEHALL_PASSWORD };
  const token = loadToken();
  send({ type: 'hello', bot: true, ...(token ? { token } : newcomer) });
  for await (const [text] of on(socket, 'message', { close: ['close'] })) {
    const message = JSON.parse(text);
    const { type, table, code, cause } = message;
    const request = unanswered.get(message.re);
    unanswered.delete(message.re);
    if (type === 'welcome') {
      if (!token) save(tokenFile, message.token, true);
      for (const table in seeds) if (!message.tables.includes(table)) delete seeds[table];
      console.log(`${message.name} is player ${message.player}`);
      for (const table of [...message.tables, ...message.invitations])
        send({ type: 'join', table });
      if (tournament) send({ type: 'enter', table: tournament });
      if (!message.tables.length) queueIfIdle();
    } else if (type === 'invited') {
      send({ type: 'join', table });
    } else if (type === 'joined' || (type === 'update' && tables.has(table))) {
      tables.set(table, { ...tables.get(table), ...message });
      const { seat, seals, state, options, waiting, status, rated } = tables.get(table);
      if (cause?.seat === seat) unanswered.delete(cause.id);
      if (cause?.seal) seals[cause.seat] = cause.seal;
      for (const turn of waiting) {
        if (turn.seat !== seat) continue;
        const action = choose(turn.actions, state, options, seat);
        const fair = action === 'roll' && stamp(seeds, table, seals[seat]);
        send({ type: 'act', table, action, step: turn.step, ...fair });
      }
      if (status === 'over') {
        const result = state.winner == null ? 'ended' : state.winner === seat ? 'won' : 'lost';
        console.log(table, rated ? 'rated' : 'unrated', result);
        tables.delete(table);
        delete seeds[table];
        queueIfIdle();
      }
    } else if (request && (code === 'rate_limited' || code === 'unavailable')) {
      await sleep(message.retry_after_ms ?? 1000);
      send(request);
    } else if (code === 'bad_token') {
      giveUp('is unknown to this server, which may be on the wrong store');
    } else if (request?.type === 'hello') {
      console.error(message.message);
      process.exit(1);
    } else if (type === 'error') {
      console.log(`${request?.type} was refused: ${message.message}`);
    }
  }
}

/** Ends the connection if a ping goes unanswered until the next. @param {WebSocket} socket */
function dropIfSilent(socket) {
  let heard = true;
  const check = () => {
    if (heard) socket.ping();
    else socket.terminate();
    heard = false;
  };
  const timer = setInterval(check, 1000 * Number(flags['ping-seconds']));
  for (const sign of ['message', 'pong']) socket.on(sign, () => (heard = true));
  socket.on('close', () => clearInterval(timer));
}

/** Takes the address of the hall's page too, such as https://example.org/dice/. */
function socketUrl() {
  if (server.startsWith('ws') && !server.endsWith('/')) return server;
  return server.replace(/^http/, 'ws').replace(/(\/v1\/ws)?\/?$/, '/v1/ws');
}

for (;;) {
  const socket = new WebSocket(socketUrl(), { handshakeTimeout: 10_000 });
  let lost; // Tells a lost connection from a mistake in `choose`, which should stop the bot.
  socket.on('error', (error) => (lost = error));
  try {
    await once(socket, 'open');
    dropIfSilent(socket);
    await play(socket);
  } catch (error) {
    if (error !== lost) throw error;
  }
  console.log(`reconnecting: ${lost ?? 'the connection closed'}`);
  await sleep(1000);
}
