// The server's games, as they describe themselves. Nothing else says which games there are.

import { plainPresentation } from './plain/presentation.js';

/** @import { Link } from './dicehall.js' */
/** @import { Game, Presentation, Table } from './types.js' */

const PATIENCE_MS = 20_000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;

/** By name, in the server's order. Filled before any screen needs it. @type {Map<string, Game>} */
export const games = new Map();
/** @type {Map<string, Partial<Presentation>>} */
const ownPresentations = new Map();
/** @type {Game['events']} */
let commonEvents = [];
/** @type {(admission: Wire.Games) => void} */
let admit;
/** Who may come in, and where they sign in. @type {Promise<Pick<Wire.Games, 'guests' | 'login_url'>>} */
export const admission = new Promise((resolve) => (admit = resolve));

/**
 * @param {(link: Link) => void} showLink
 * @returns {Promise<Wire.Games>}
 */
async function fetchDescriptions(showLink) {
  for (let retryMs = FIRST_RETRY_MS; ; retryMs = Math.min(2 * retryMs, LAST_RETRY_MS)) {
    const answer = await fetch('v1/games', { signal: AbortSignal.timeout(PATIENCE_MS) })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    showLink(answer ? 'online' : 'offline');
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, retryMs * (0.5 + Math.random() / 2)));
  }
}

/**
 * A game whose script does not load can still be played, in the plain view.
 * @param {Wire.GameDescription} description
 * @returns {Promise<Partial<Presentation>>}
 */
async function ownPresentation({ view }) {
  if (!view?.script) return {};
  try {
    // From this script's own version, whose modules the view shares.
    return (await import(new URL(view.script, new URL('..', import.meta.url)).href)).default;
  } catch (cause) {
    console.warn(cause);
    return {};
  }
}

/** @type {(description: Wire.GameDescription) => Game} */
const gameFrom = (description) => ({
  ...description,
  events: [...commonEvents, ...(description.events ?? [])],
  ui: { ...plainPresentation(description), ...ownPresentations.get(description.game) },
});

/** @param {(link: Link) => void} showLink */
export async function loadGames(showLink) {
  const catalog = await fetchDescriptions(showLink);
  admit(catalog);
  const own = await Promise.all(catalog.games.map(ownPresentation));
  commonEvents = catalog.events;
  catalog.games.forEach((description, index) => {
    ownPresentations.set(description.game, own[index]);
    games.set(description.game, gameFrom(description));
  });
}

/**
 * A script's table brings the description that it began with.
 * @param {Table} table
 * @returns {Game | undefined}
 */
export const gameAt = ({ game, description }) =>
  description ? gameFrom(description) : games.get(game);

/** A server that has been upgraded may list a game that is new to this page. @param {string} name */
export const titleOf = (name) => games.get(name)?.title ?? name;

export const UNKNOWN_GAME = { message: 'this game is newer than the page, so please reload it' };

export const ratedGames = () => [...games.values()].filter(({ rated }) => rated);

/**
 * The house bots that can play at a table of this size, the usual one first.
 * @param {Game} game
 * @param {number} seats
 */
export const strategiesFor = (game, seats) =>
  game.strategies.filter((strategy) => (strategy.seats ?? seats) === seats);

/**
 * @param {Game} game
 * @param {number} seats
 * @param {number} count
 * @returns {string[]}
 */
export const usualBots = (game, seats, count) =>
  Array(count).fill(strategiesFor(game, seats)[0]?.strategy);
