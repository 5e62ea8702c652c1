// The field for a board of one's own, whose paths are typed as pairs of squares.

import { html } from '../../dom.js';
import { complain, field } from '../../widgets.js';

/** @import { Field, Schema } from '../../types.js' */

/** @param {string} placeholder */
function pathsInput(placeholder) {
  const pattern = String.raw`[,\s]*(\d+\s*-\s*\d+([,\s]+|$))*`;
  const input = html('input', { placeholder, pattern, autocomplete: 'off' });
  input.addEventListener('invalid', (event) => {
    event.preventDefault();
    complain(input, `Write pairs of squares, such as ${placeholder}`);
  });
  return input;
}

/** @param {HTMLInputElement} input */
function readPaths({ value }) {
  return [...value.matchAll(/(\d+)\s*-\s*(\d+)/g)].map(([, from, to]) => [
    Number(from),
    Number(to),
  ]);
}

/**
 * @param {Schema} schema
 * @returns {Field}
 */
export function boardField({ properties }) {
  const snakes = pathsInput('16-8, 98-79');
  const ladders = pathsInput('4-14, 80-100');
  return {
    element: html(
      'details',
      {},
      html('summary', {}, 'A board of your own'),
      html('small', {}, 'Fill in either, and it replaces the whole of the usual board.'),
      field(properties?.snakes.title ?? '', snakes),
      field(properties?.ladders.title ?? '', ladders),
    ),
    read() {
      const board = { snakes: readPaths(snakes), ladders: readPaths(ladders) };
      return board.snakes.length + board.ladders.length > 0 ? board : undefined;
    },
    blame(path, problem) {
      const [, list, index, end] = path.match(/^\.(\w+)(?:\[(\d+)\])?(.*)/) ?? [];
      const input = list === 'ladders' ? ladders : snakes;
      const pair = readPaths(input)[Number(index)]?.join('-');
      const { minimum, maximum } = properties?.[list]?.items?.items ?? {};
      if (end)
        complain(input, `${pair} is off the board, which runs from ${minimum} to ${maximum}`);
      else complain(input, `${pair ?? 'This list'} ${problem.replaceAll('->', '→')}`);
    },
  };
}
