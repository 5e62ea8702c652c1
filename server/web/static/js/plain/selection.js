// The dice and the row that the player has tapped, and the legal moves that go with them.

import { ownTurn } from '../dicehall.js';
import { numbersAt } from './values.js';

/** @import { Action, Schema, Table } from '../types.js' */
/** @typedef {{action: Action, points: number | null}} WholeMove */

/**
 * @param {Wire.Turn | undefined} turn
 * @param {string} action
 * @returns {WholeMove[] | undefined} If the turn lists them.
 */
export function wholeMoves(turn, action) {
  const listed = turn?.moves?.find((moves) => moves.action === action);
  if (!listed) return undefined;
  const columns = Object.entries(listed.arguments ?? {});
  return Array.from(columns[0]?.[1] ?? listed.points ?? [], (_, at) => ({
    action: { action, ...Object.fromEntries(columns.map(([name, all]) => [name, all[at]])) },
    points: listed.points?.[at] ?? null,
  }));
}

/**
 * The name of its argument of that format, if any.
 * @param {Wire.ActionDescription | undefined} kind
 * @param {'places' | 'row' | 'face'} format
 */
export const argumentOf = (kind, format) =>
  Object.entries(kind?.arguments ?? {}).find(([, schema]) => schema.format === format)?.[0];

/**
 * Each value that the turn's moves have for an argument of that format, with the move.
 * @param {Wire.GameDescription} game
 * @param {Wire.Turn | undefined} turn
 * @param {'places' | 'row'} format
 */
export const offersOf = (game, turn, format) =>
  game.actions.flatMap((kind) => {
    const name = argumentOf(kind, format);
    if (!name) return [];
    const { title = '' } = /** @type {Schema} */ (kind.arguments?.[name] ?? {});
    return (wholeMoves(turn, kind.action) ?? []).map((move) => ({
      ...move,
      value: move.action[name],
      title,
    }));
  });

/**
 * The places of the dice that lay still in the latest throw.
 * @param {Wire.GameDescription} game
 * @param {Table} table
 * @returns {number[]}
 */
export function heldPlaces(game, table) {
  const { cause, dice } = table.lastRoll ?? { cause: null, dice: [] };
  const kind = game.actions.find(({ action }) => action === cause?.action);
  const places = cause?.[argumentOf(kind, 'places') ?? ''] ?? [];
  return numbersAt(table, game.view?.dice).length === dice.length + places.length ? places : [];
}

/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) =>
  Array.isArray(one) && Array.isArray(other)
    ? one.length === other.length && one.every((item) => other.includes(item))
    : one === other;

export class Selection {
  /** @type {number[]} */
  places = [];
  row = '';
  /** The places that some legal move has. @type {number[]} */
  pickable = [];
  #position = '';

  /**
   * Begins anew at each step, with the dice that are still held.
   * @param {Wire.GameDescription} game
   * @param {Table} table
   */
  follow(game, table) {
    const turn = ownTurn(table);
    const isOwnRoll = table.lastRoll?.seat === table.seat;
    const position = `${turn?.step} ${isOwnRoll && table.lastRoll?.seq}`;
    this.pickable = offersOf(game, turn, 'places').flatMap(({ value }) => value);
    if (position === this.#position) return;
    this.#position = position;
    this.places = isOwnRoll
      ? heldPlaces(game, table).filter((at) => this.pickable.includes(at))
      : [];
    this.row = '';
  }

  /** @param {number[]} places */
  isAmong(places) {
    return this.places.every((place) => places.includes(place));
  }

  /** @param {number} place */
  toggle(place) {
    const others = this.places.filter((one) => one !== place);
    this.places = others.length < this.places.length ? others : [...others, place];
    this.row = '';
  }
}
