// Table ids, recovery keys and link codes, as protocol/code.hpp has them.

const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** Whatever stands around it, such as the rest of the file that it was saved in. */
const KEY = /[\dA-TV-Z]{5}(-[\dA-TV-Z]{5}){4}/i;
/** Without its dashes, only a digit tells it from a long name. */
const BARE_KEY = /^(?=.*\d)([\dA-TV-Z]{5}[\s-]*){5}$/i;
const LINK_CODE = /(?<=^|\/)[\dA-TV-Z]{3}(-[\dA-TV-Z]{3}){3}$/i;

export function makeRecoveryKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(25));
  const digits = Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join('');
  return digits.replace(/.{5}(?!$)/g, '$&-');
}

/** Without what mail and word processors do to a line. @param {string} text */
const unwrapped = (text) => text.replace(/[\s\p{Cf}]/gu, '').replace(/\p{Pd}/gu, '-');

/** The key or link code that a text holds, if it has the shape of one. @param {string} text */
export function codeIn(text) {
  const line = unwrapped(text);
  return BARE_KEY.test(text.trim()) ? line : (KEY.exec(line) ?? LINK_CODE.exec(line))?.[0];
}

/**
 * The table or tournament that a text names by its id or its link, and the link's route if it has one.
 * @param {string} text
 */
export function tableIn(text) {
  const line = unwrapped(text).replace(/%23/g, '#');
  const [, route, ...halves] =
    /#\/([a-z]+)\/(\w{4})-?(\w{4})/i.exec(line) ?? /^()(\w{4})-?(\w{4})\.?$/.exec(line) ?? [];
  return halves.length > 0 ? { route: route.toLowerCase(), id: halves.join('-') } : undefined;
}

/** For a box that takes nothing else. A whole link will do too. @param {string} text */
export const asCode = (text) => codeIn(text) ?? unwrapped(text).replace(/.*\//, '');
