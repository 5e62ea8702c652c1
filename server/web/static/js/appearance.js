// How text that players type comes out on the screen, after common/text/appearance.cpp.

/** Unicode counts those after the spaces as letters or symbols, but their glyphs are empty. */
const GAPS = /[\p{Zs}\u2800\u115F\u3164\u1160\uFFA0\uFFFC\u{13441}\u{13442}\u{1D159}]/gu;
const TAKES_NO_ROOM = /[\p{Default_Ignorable_Code_Point}\p{Cf}]/gu;

/** Four marks, as pointed Hebrew and Burmese need, and those piled on them. Joiners hide none. */
const PILE = /((?:[\p{Mn}\p{Me}]\p{Cf}*){4})[\p{Mn}\p{Me}\p{Cf}]+/gu;

/** Browsers have no table of confusables. These are the Cyrillic and Greek twins of Latin letters. */
const TWINS = new Map(
  (
    'AАΑ BВΒ CС EЕΕ HНΗ JЈ KКΚ MМΜ NΝ O0ОΟ PРΡ SЅ TТΤ XХΧ YУҮΥ ZΖ ' +
    'aаα cс dԁ eе hһ iіι jј lI1|ІӀΙ oоο pрρ qԛ sѕ vν wԝ xх yу'
  )
    .split(' ')
    .flatMap(([latin, ...twins]) => twins.map((twin) => [twin, latin])),
);

/** @param {string} text */
const drawnWords = (text) =>
  text.replace(GAPS, ' ').replace(TAKES_NO_ROOM, '').replace(/ +/g, ' ').trim();

/** @param {string} text */
export const drawsSomething = (text) => /[^ \p{Mn}\p{Me}]/u.test(drawnWords(text));

/**
 * Equal for texts that a reader could take for each other. It is for comparing, not for showing.
 * @param {string} text
 */
export const lookOf = (text) =>
  Array.from(drawnWords(text).normalize('NFKD'), (letter) => TWINS.get(letter) ?? letter).join('');

/**
 * What to put after each one's name, by player, so that none can pass for another: nothing, or as
 * much of the end of the id as tells them apart.
 * @param {{player: string, name: string}[]} people
 */
export function tagsFor(people) {
  const ids = new Set(people.map(({ player }) => player));
  let length = 3;
  while (new Set([...ids].map((id) => id.slice(-length))).size < ids.size) length++;
  const tagOf = (/** @type {string} */ player) => ` #${player.slice(-length)}`;
  // A name that ends in what looks like a tag is that of a would-be twin too.
  const looks = people.map(({ name }) => lookOf(name).replace(/( ?#\w{3,})+$/, ''));
  return new Map(
    people.map(({ player }, index) => {
      const isShared = people.some(
        (one, at) => one.player !== player && looks[at] === looks[index],
      );
      return [player, isShared && player ? tagOf(player) : ''];
    }),
  );
}

/**
 * Drops the accents that would pile up into other lines.
 * @param {string} text
 */
export const withoutPiles = (text) => text.replace(PILE, '$1');
