// Says who is who in a chat, so that nobody can pass for another.

import { tagsFor } from '../appearance.js';

/** @import { Speaker } from '../types.js' */

/**
 * Those who take part keep the label that they have on the rest of the page. Anyone else is marked
 * as watching, and bears the latest name that they have used.
 * @param {Speaker[]} members
 * @param {Wire.Person[]} others The latest last.
 * @returns {Map<string, Speaker>} By player.
 */
export function speakersAmong(members, others) {
  const inside = new Map(members.map((member) => [member.player, member]));
  const outside = [...new Map(others.map((one) => [one.player, one])).values()].filter(
    ({ player }) => !inside.has(player),
  );
  const tags = tagsFor([...members, ...outside]);
  const outsiders = outside.map(({ player, name }) => {
    const tag = tags.get(player) ?? '';
    return /** @type {const} */ ([
      player,
      { player, name, tag, role: 'watching', isOutsider: true },
    ]);
  });
  return new Map([...inside, ...outsiders]);
}
