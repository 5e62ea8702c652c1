// The server's errors. The operator's orders are put into words with the device's local time.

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

/** An `error` from the server, or one of the client's own, whose `code` is `offline` or `closed`. */
export class Refusal extends Error {
  /** @param {Record<string, any>} error The fields of an `error` message. */
  constructor({
    code,
    message,
    field,
    problem,
    reason,
    until,
    retry_after_ms: retryAfterMs = 1000,
  }) {
    super(
      SENTENCES[code]?.(untilText(until) + (reason ? ` (reason: “${reason}”)` : '')) ?? message,
    );
    this.name = 'Refusal';
    this.code = String(code);
    /** The one at fault, if any, such as `options.dice`. @type {string | undefined} */
    this.field = field;
    /** What follows that field's name in the message. */
    this.problem = String(problem ?? message);
    /** The operator's, for a ban or the like. @type {string | undefined} */
    this.reason = reason;
    /** When that ends, in Unix milliseconds. @type {number | undefined} */
    this.until = until;
    this.retryAfterMs = Number(retryAfterMs);
    /** Whether the same request may succeed later. */
    this.passing = ['offline', 'unavailable', 'rate_limited'].includes(code);
  }
}

export const offline = () =>
  new Refusal({ code: 'offline', message: 'the server is out of reach' });
export const closed = () => new Refusal({ code: 'closed', message: 'this client has closed it' });
