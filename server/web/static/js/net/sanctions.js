// Puts the operator's bans, mutes and closed sign-ups into words, with the device's local time.

const MINUTE_MS = 60_000;

/** @type {Record<string, (until: string) => string>} */
const SENTENCES = {
  banned: (until) => `you are banned from this server ${until}`,
  muted: (until) => `the operator has muted you ${until}`,
  signups_closed: (until) =>
    `this server takes no new players ${until}. If you have played here before, you can still come in, with a code if need be`,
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
  const sentence = SENTENCES[code]?.(untilText(until));
  return sentence && reason ? `${sentence}. The reason given: “${reason}”` : sentence;
}
