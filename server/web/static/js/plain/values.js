// Finds the values that a description's `view` names, and puts them into words.

/** @import { Table } from '../types.js' */

/**
 * @param {Table} table
 * @param {string | undefined} path Such as `state.scores.#`.
 * @param {number} [seat] What `#` stands for.
 * @returns {any}
 */
export function valueAt(table, path, seat) {
  return path
    ?.split('.')
    .reduce((/** @type {any} */ value, key) => value?.[key === '#' ? String(seat) : key], table);
}

/**
 * Nothing but a list of numbers will do.
 * @param {Table} table
 * @param {string | undefined} path
 * @returns {number[]}
 */
export function numbersAt(table, path) {
  const value = valueAt(table, path);
  return Array.isArray(value) && value.every(Number.isInteger) ? value : [];
}

/**
 * @param {unknown} value
 * @returns {string}
 */
export function inWords(value) {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map(inWords).join(', ') || 'none';
  if (value === null) return '–';
  if (typeof value !== 'object') return String(value);
  return inWords(Object.entries(value).map(([key, part]) => `${key} ${inWords(part)}`));
}

/**
 * Leaves out those that are absent or null.
 * @param {Table} table
 * @param {Record<string, string>} labels By path.
 * @param {number} [seat]
 */
export function labelledValues(table, labels, seat) {
  return Object.entries(labels).flatMap(([path, label]) => {
    const value = valueAt(table, path, seat) ?? null;
    return value === null ? [] : { label, text: inWords(value) };
  });
}
