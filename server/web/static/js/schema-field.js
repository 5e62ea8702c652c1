// Makes a form's field from a JSON Schema: that of a table's option, or of a move's argument.

import { fill, html } from './dom.js';
import { button, checkbox, field, range } from './widgets.js';

/** @import { Field, Schema } from './types.js' */

/**
 * @typedef {object} Setting
 * @property {any} [value] What to start with, in place of the default.
 * @property {Wire.Choice[]} [choices] The legal values, or those of a list's items.
 * @property {boolean} [optional] Whether it may be left empty, and then reads as undefined.
 */

/** A range of numbers up to this long is picked from, rather than typed. */
const MOST_LISTED = 12;

/** @param {Schema} schema */
const firstAlternative = (schema) => ({ ...schema, ...schema.oneOf?.[0] });

/**
 * @param {Schema} schema
 * @returns {Wire.Choice[] | undefined}
 */
function choicesIn({ type, enum: values, minimum = -Infinity, maximum = Infinity }) {
  const few = type === 'integer' && maximum - minimum < MOST_LISTED;
  return (values ?? (few ? range(minimum, maximum) : undefined))?.map((value) => ({ value }));
}

/** @param {Wire.Choice} choice */
const labelOf = ({ value, label }) => label ?? String(value).replaceAll('_', ' ');

/** @type {(schema: Schema, className: string, ...parts: Element[]) => Element} */
const group = ({ title = '', description }, className, ...parts) =>
  html(
    'fieldset',
    { class: 'group' },
    html('legend', {}, title),
    html('div', { class: className }, ...parts),
    !!description && html('small', {}, description),
  );

/** @type {(schema: Schema, choices: Wire.Choice[], setting: Setting) => Field} */
function oneChoice({ title = '', description }, choices, { value, optional }) {
  const unset = optional && value === undefined;
  const offered = unset ? [{ value, label: 'Not set' }, ...choices] : choices;
  const options = offered.map((choice) =>
    html('option', { selected: choice.value === value }, labelOf(choice)),
  );
  const input = html('select', { required: !optional }, ...options);
  return {
    element: field(title, input, description),
    read: () => offered[input.selectedIndex]?.value,
  };
}

/** @type {(schema: Schema, choices: Wire.Choice[], setting: Setting) => Field} */
function severalChoices(schema, choices, { value = [], optional }) {
  const { minItems = 0, maxItems = Infinity } = schema;
  const boxes = choices.map((choice) =>
    html('input', { type: 'checkbox', checked: value.includes(choice.value), onchange: check }),
  );
  const read = () => choices.filter((_, index) => boxes[index].checked).map(({ value }) => value);

  function check() {
    const { length } = read();
    const tooFew = length < minItems && !(optional && length === 0);
    const most = length > maxItems ? `Pick at most ${maxItems}.` : '';
    boxes[0]?.setCustomValidity(tooFew ? `Pick at least ${minItems}.` : most);
  }

  check();
  const picks = boxes.map((box, index) => html('label', {}, box, labelOf(choices[index])));
  return { element: group(schema, 'picks', ...picks), read };
}

/** A list that may repeat itself, or whose items are typed. @type {(schema: Schema, setting: Setting) => Field} */
function growingList(schema, { value = [], choices }) {
  const { title, items = {}, minItems = 0, maxItems = Infinity } = schema;
  const rows = html('div', { class: 'slot' });
  const add = button('+', () => resize(fields.length + 1), { 'aria-label': `Add to ${title}` });
  const drop = button('−', () => resize(fields.length - 1), { 'aria-label': `Shorten ${title}` });
  /** @type {Field[]} */
  let fields = [];

  /** @param {number} wanted */
  function resize(wanted) {
    const length = Math.max(minItems, Math.min(maxItems, wanted));
    fields = range(0, length - 1).map(
      (index) =>
        fields[index] ??
        schemaField({ ...items, title: `${title} ${index + 1}` }, { value: value[index], choices }),
    );
    fill(rows, ...fields.map(({ element }) => element));
    add.setAttribute('aria-disabled', String(length === maxItems));
    drop.setAttribute('aria-disabled', String(length === minItems));
  }

  resize(value.length);
  const parts = minItems === maxItems ? [rows] : [rows, add, drop];
  return {
    element: group(schema, 'items', ...parts),
    read: () => fields.map(({ read }) => read()),
  };
}

/** @type {(schema: Schema, setting: Setting) => Field} */
function members(schema, { value }) {
  const fields = Object.entries(schema.properties ?? {}).map(([name, member]) => ({
    name,
    ...schemaField({ title: name, ...member }, { value: value?.[name], optional: true }),
  }));
  return {
    element: group(schema, 'members', ...fields.map(({ element }) => element)),
    read: () => Object.fromEntries(fields.map(({ name, read }) => [name, read()])),
  };
}

/** @type {(schema: Schema, setting: Setting) => Field} */
function yesOrNo({ title = '', description = '' }, { value }) {
  const element = checkbox('', title, description, value === true);
  return { element, read: () => element.querySelector(':checked') !== null };
}

/** @type {(schema: Schema, setting: Setting) => Field} */
function typed(schema, { value, optional }) {
  const numeric = schema.type === 'integer' || schema.type === 'number';
  const input = html('input', {
    type: numeric ? 'number' : 'text',
    value,
    min: schema.minimum,
    max: schema.maximum,
    step: schema.type === 'number' && 'any',
    minlength: schema.minLength,
    maxlength: schema.maxLength,
    required: !optional && (numeric || !!schema.minLength),
    placeholder: optional && String(schema.default ?? 'Not set'),
    autocomplete: 'off',
  });
  return {
    element: field(schema.title ?? '', input, schema.description),
    read() {
      if (input.value === '' && (optional || numeric)) return undefined;
      return numeric ? input.valueAsNumber : input.value;
    },
  };
}

/**
 * @param {Schema} given
 * @param {Setting} setting
 * @returns {Field}
 */
export function schemaField(given, setting) {
  const schema = firstAlternative(given);
  const start = { ...setting, value: setting.value ?? schema.default };
  const choices = setting.choices ?? choicesIn(firstAlternative(schema.items ?? schema));
  if (schema.type === 'array')
    return choices && schema.uniqueItems
      ? severalChoices(schema, choices, start)
      : growingList(schema, start);
  if (choices) return oneChoice(schema, choices, start);
  if (schema.type === 'object') return members(schema, start);
  return schema.type === 'boolean' ? yesOrNo(schema, start) : typed(schema, start);
}
