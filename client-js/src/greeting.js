// Says who the player is.

import { Refusal } from './refusal.js';

/** @import * as Wire from './wire.js' */

/**
 * The fields of `hello`. A function for `jwt` is called whenever a new one is needed.
 * @typedef {Omit<Wire.HelloRequest, 'type' | 'id' | 'jwt'> & {jwt?: string | (() => string | Promise<string>)}} Credentials
 */

/**
 * By a token if there is one, and by the login again if that has run out.
 * @param {(hello: object) => Promise<any>} say
 * @param {Credentials} credentials
 * @param {Wire.Welcome | undefined} earlier
 * @returns {Promise<Wire.Welcome>}
 */
export async function greet(say, { name, password, bot, code, jwt, ...given }, earlier) {
  const token = earlier?.token ?? given.token;
  try {
    if (token !== undefined) return await say({ token });
  } catch (why) {
    // After `bad_token`, signing in again would undo a deletion.
    if (!(jwt && why instanceof Refusal && why.code === 'login_required')) throw why;
  }
  const welcome = await say({
    name,
    password,
    bot,
    code,
    jwt: typeof jwt === 'function' ? await jwt() : jwt,
  });
  if (!earlier || earlier.player === welcome.player) return welcome;
  throw new Refusal({ code: 'bad_token', message: 'the login is now that of another player' });
}
