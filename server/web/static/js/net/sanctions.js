// Puts the operator's bans, mutes and closed sign-ups into words, with the device's local time.

const MINUTE_MS = 60_000;

/** @type {Record<string, (terms: string) => string>} */
const SENTENCES = {
  banned: (terms) => `you are banned from this server ${terms}`,
  muted: (terms) => `the operator has muted you ${terms}`,
  signups_closed: (terms) =>
    `this server takes no new players ${terms}. If you have played here before, you can still come in, with a code if need be`,
};

/** @param {number | undefined} until */
export function untilText(until) {
  if (until === undefined) return 'until further notice';
  // Rounded up, so that it is over by the minute that is named.
  const end = new Date(Math.ceil(until / MINUTE_MS) * MINUTE_MS);
  const isToday = end.toDateString() === new Date().toDateString();
  const dateStyle = isToday ? undefined : 'medium';
  return `until ${end.toLocaleString(undefined, { dateStyle, timeStyle: 'short' })}`;
}

/**
 * Undefined for any other error.
 * @param {Record<string, any>} error
 */
export function sanctionText({ code, reason, until }) {
  return SENTENCES[code]?.(untilText(until) + (reason ? ` (reason: “${reason}”)` : ''));
}
