// A control for each of a game's actions. All stay in place, and only the legal ones are offered.

import { fill, html } from '../dom.js';
import { schemaField } from '../schema-field.js';
import { ownTurn } from '../table/frames.js';
import { form, keyHint, offer } from '../widgets.js';

/** @import { Action, Schema, Table } from '../types.js' */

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

  return { name, element, draw, read: () => field.read() };
}

/** @param {MouseEvent} event */
function ignoreDoubleTap(event) {
  if (event.detail === 2) event.preventDefault();
}

/**
 * @param {Wire.ActionDescription} kind
 * @param {string | undefined} key
 * @param {(action: Action) => void} act
 */
function createMove({ action, title, description, arguments: schemas = {} }, key, act) {
  const parts = Object.entries(schemas).map(([name, schema]) => createArgument(name, schema));
  const fields = html('fieldset', { 'aria-label': title }, ...parts.map(({ element }) => element));
  const submit = html(
    'button',
    { title: description, 'aria-keyshortcuts': key, onclick: ignoreDoubleTap },
    title,
    !!key && keyHint(key),
  );
  let offered = false;

  function send() {
    const values = Object.fromEntries(parts.map(({ name, read }) => [name, read()]));
    if (offered) act({ action, ...values });
  }

  return {
    element: parts.length
      ? form({ class: 'with-arguments' }, send, fields, submit)
      : form({}, send, submit),

    /**
     * @param {Wire.Turn | undefined} turn
     * @param {string[]} allowed Empty during an animation, when the fields can still be used.
     */
    draw(turn, allowed) {
      const legal = turn?.actions.includes(action) ?? false;
      const listed = turn?.choices?.filter((entry) => entry.action === action);
      for (const { name, draw } of parts)
        draw(listed?.find(({ argument }) => argument === name)?.values, legal);
      fields.disabled = !legal;
      offered = allowed.includes(action);
      offer(submit, offered);
      submit.classList.toggle('primary', action === allowed[0]);
    },
  };
}

/**
 * @param {Wire.GameDescription} game
 * @param {(action: Action) => void} act
 */
export function createMoves(game, act) {
  const freeKeys = new Set('ABCDEFGHIJKLMNOPQRSTUVWXYZ');
  /** @param {string} title */
  const takeKey = (title) => [...title.toUpperCase()].find((letter) => freeKeys.delete(letter));
  const moves = game.actions
    .filter((kind) => !kind.clock_only)
    .map((kind) => createMove(kind, takeKey(kind.title), act));
  const element = html('div', { class: 'moves plain' }, ...moves.map((move) => move.element));
  return {
    element,
    /**
     * @param {Table} table
     * @param {string[]} allowed
     */
    draw(table, allowed) {
      element.hidden = table.status === 'open' || table.seat === null;
      for (const move of moves) move.draw(ownTurn(table), allowed);
    },
  };
}
