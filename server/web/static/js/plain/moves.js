// A control for each of a game's actions. All stay in place, and only the legal ones are offered.

import { ownTurn } from '../dicehall.js';
import { fill, html, setText } from '../dom.js';
import { schemaField } from '../schema-field.js';
import { nameOf, spoken } from '../table/narration.js';
import { form, keyHint, offer } from '../widgets.js';
import { bidArguments, createBid } from './bid.js';
import { argumentOf, isSame, wholeMoves } from './selection.js';

/** @import { Action, Schema, Table } from '../types.js' */
/** @import { Selection } from './selection.js' */

/**
 * Its field is made anew only when the choices change, and then keeps what is still legal.
 * @param {string} name
 * @param {Schema} schema
 */
function createArgument(name, schema) {
  /** @type {Wire.Choice[] | undefined} */
  let choices;
  let field = schemaField(schema, {});
  const element = html('div', { class: 'slot' }, field.element);
  const inputs = () => [...element.querySelectorAll('input, select, button')];

  /**
   * @param {Wire.Choice[] | undefined} listed
   * @param {boolean} legal Whether the action is. If not, its old choices would mislead.
   */
  function draw(listed, legal) {
    const next = legal ? listed : choices && [];
    if (JSON.stringify(next) === JSON.stringify(choices)) return;
    const focused = inputs().findIndex((input) => input === document.activeElement);
    field = schemaField(schema, { choices: next, value: choices?.length ? field.read() : null });
    choices = next;
    fill(element, field.element);
    /** @type {HTMLElement | undefined} */ (inputs()[focused])?.focus();
  }

  return { name, schema, element, draw, read: () => field.read() };
}

/** @param {MouseEvent} event */
function ignoreDoubleTap(event) {
  if (event.detail === 2) event.preventDefault();
}

/**
 * @param {Wire.GameDescription} game
 * @param {Wire.ActionDescription} kind
 * @param {string | undefined} key
 * @param {Selection} selection
 * @param {(action: Action) => void} act
 */
function createMove(game, kind, key, selection, act) {
  const { action, title, description, arguments: schemas = {} } = kind;
  const [places, row] = [argumentOf(kind, 'places'), argumentOf(kind, 'row')];
  const parts = Object.entries(schemas)
    .filter(([name]) => name !== places && name !== row)
    .map(([name, schema]) => createArgument(name, schema));
  const fields = html(
    'fieldset',
    { 'aria-label': title, onchange: () => redraw() },
    ...parts.map(({ element }) => element),
  );
  const worth = html('span');
  const help = html('small', { 'aria-hidden': 'true' });
  const submit = html(
    'button',
    { 'aria-description': description, 'aria-keyshortcuts': key, onclick: ignoreDoubleTap },
    html('span', {}, title, worth, !!key && keyHint(key)),
    help,
  );
  let offered = false;
  let redraw = () => {};
  /** What has been tapped for it. @type {Record<string, any>} */
  let tapped = {};

  function send() {
    const values = Object.fromEntries(parts.map(({ name, read }) => [name, read()]));
    if (offered) act({ action, ...tapped, ...values });
  }

  /**
   * Each field offers what goes with the selection, and with the fields before it.
   * @param {Table} table
   * @returns The legal moves that are left, if they are listed.
   */
  function drawFields(table) {
    const turn = ownTurn(table);
    const legal = turn?.actions.includes(action) ?? false;
    let left = wholeMoves(turn, action)?.filter((move) =>
      Object.entries(tapped).every(([name, value]) => isSame(move.action[name], value)),
    );
    for (const { name, schema, draw, read } of parts) {
      const values = left && [...new Set(left.map((move) => move.action[name]))];
      const label = (/** @type {any} */ value) =>
        schema.format === 'seat' ? `${value + 1}: ${nameOf(table.seats, value)}` : undefined;
      const choices = turn?.choices?.find((one) => one.action === action && one.argument === name);
      draw(values?.map((value) => ({ value, label: label(value) })) ?? choices?.values, legal);
      left = left?.filter((move) => move.action[name] === read());
    }
    fields.disabled = !legal;
    return left;
  }

  return {
    element: parts.length
      ? form({ class: 'with-arguments' }, send, fields, submit)
      : form({}, send, submit),
    submit,
    send,
    takesRow: row !== undefined,

    /**
     * @param {Table} table
     * @param {string[]} allowed Empty during an animation, when the fields can still be used.
     * @returns {boolean} Whether it is offered.
     */
    draw(table, allowed) {
      redraw = () => this.draw(table, allowed);
      tapped = {
        ...(places && { [places]: selection.places }),
        ...(row && { [row]: selection.row }),
      };
      const left = drawFields(table);
      const points = left?.[0]?.points ?? null;
      const rowHelp = selection.row
        ? `in ${spoken(game, selection.row)}`
        : 'First tap a row of the sheet.';
      setText(worth, points === null || action === 'roll' ? '' : ` ${points}`);
      setText(help, row && left ? rowHelp : (description ?? ''));
      offered = allowed.includes(action) && left?.length !== 0;
      offer(submit, offered);
      return offered;
    },
  };
}

/**
 * @param {Wire.GameDescription} game
 * @param {Selection} selection
 * @param {(action: Action) => void} act
 */
export function createMoves(game, selection, act) {
  const freeKeys = new Set('ABCDEFGHIJKLMNOPQRSTUVWXYZ');
  /** @param {string} title */
  const takeKey = (title) => [...title.toUpperCase()].find((letter) => freeKeys.delete(letter));
  const kinds = game.actions.filter((kind) => !kind.clock_only);
  const bids = kinds.flatMap((kind) => {
    const names = bidArguments(kind);
    return names ? createBid(kind, names, game.sides?.[0] ?? 6, act) : [];
  });
  const moves = kinds
    .filter((kind) => !bidArguments(kind))
    .map((kind) => createMove(game, kind, takeKey(kind.title), selection, act));
  const element = html(
    'div',
    { class: 'moves plain' },
    ...[...bids, ...moves].map((move) => move.element),
  );
  /** @type {typeof moves} */
  let forTheRow = [];
  return {
    element,
    /** Unless there is a choice of what to do with it. */
    sendRow: () => forTheRow.length === 1 && forTheRow[0].send(),

    /**
     * @param {Table} table
     * @param {string[]} allowed
     */
    draw(table, allowed) {
      element.hidden = table.status !== 'playing' || table.seat === null;
      for (const bid of bids) bid.draw(table, allowed);
      const offered = moves.filter((move) => move.draw(table, allowed));
      forTheRow = offered.filter(({ takesRow }) => takesRow);
      for (const move of moves)
        move.submit.classList.toggle('primary', move === (forTheRow[0] ?? offered[0]));
    },
  };
}
