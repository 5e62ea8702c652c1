// Turns the AsyncAPI document, on standard input, into types.
import { text } from 'node:stream/consumers';
import { compile } from 'json-schema-to-typescript';

/** A client can meet a game that this build does not have. */
const OF_ANY_GAME = {
  Game: { type: 'string' },
  Strategy: { type: 'string' },
  Action: { type: 'string' },
  AnyGameOptions: { tsType: 'any' },
  AnyObject: { tsType: 'Record<string, any>' },
  State: { tsType: 'any' },
  Event: { tsType: '{type: string, [field: string]: any}' },
};

// A reference with a description beside it would become a type of its own.
const { components } = JSON.parse(await text(process.stdin), (_, value) =>
  value?.$ref ? { $ref: value.$ref } : value,
);
Object.assign(components.schemas, OF_ANY_GAME);
const anyOf = Object.keys(components.schemas).map((name) => ({
  $ref: `#/components/schemas/${name}`,
}));
console.log(await compile({ components, anyOf }, 'Any', { ignoreMinAndMaxItems: true }));
