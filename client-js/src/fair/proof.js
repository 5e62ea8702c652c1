// What follows from a roll's secret, the commit and the dice; from a link, a secret; and from a share, its seal.

import { hmacSha256, sha256 } from './sha256.js';

/** @import * as Wire from '../wire.js' */

/** @param {string} hex */
function toBytes(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

/** @param {Uint8Array} bytes */
export const toHex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** @param {string} secret In hex, as is the result. */
export const commitTo = (secret) => toHex(sha256(toBytes(secret)));

/** @param {string} share */
export const sealOf = (share) => toHex(sha256(new TextEncoder().encode(share)));

/**
 * @param {string} link
 * @param {Wire.Proof | null} previous Null for a chain's first roll.
 */
export function secretFrom(link, previous) {
  const text = previous ? `${previous.secret.toLowerCase()}:${previous.entropy.join(',')}` : '';
  return toHex(hmacSha256(toBytes(link), new TextEncoder().encode(`dicehall/next:${text}`)));
}

/**
 * @param {{secret: string, entropy: string[]}} proof
 * @param {number} count
 */
export function diceFrom({ secret, entropy }, count, sides = 6) {
  // Higher bytes would favour the low faces.
  const unbiasedBelow = 256 - (256 % sides);
  const dice = [];
  for (let block = 0; dice.length < count; block++) {
    const text = new TextEncoder().encode(`dicehall/1:${block}:${entropy.join(',')}`);
    for (const byte of hmacSha256(toBytes(secret), text)) {
      if (byte < unbiasedBelow) dice.push((byte % sides) + 1);
    }
  }
  return dice.slice(0, count);
}
