// The shapes that the modules share. Never loaded. Those of the protocol are in the namespace Wire.

/** @typedef {import('./dicehall.js').Message} Message */
/** The scene adds the `step` that was on the screen. @typedef {import('./dicehall.js').Action} Action */

/**
 * A table at one moment. Its `outcome` is to be shown only once it is over, since a replay has it
 * from the start.
 * @typedef {import('./dicehall.js').View & OnThisPage} Table
 */

/**
 * @typedef {object} OnThisPage
 * @property {Message} [lastRoll] The latest `rolled` that this page has heard, with its `cause` and `seq`.
 * @property {Proof} [lastProof] What the latest that this page has checked showed.
 * @property {Told} [lastTold] The latest thing told, with the roll that it answers.
 */

/** @typedef {{mark: import('./dicehall.js').Mark, explanation: string}} Proof */
/** @typedef {{sentences: string[], roller?: number}} Told */

/**
 * One update, ready to show.
 * @typedef {object} Frame
 * @property {Table} table As the update leaves it.
 * @property {Message[]} events
 * @property {string[]} sentences
 * @property {string} [problem] Why its proof failed.
 */

/**
 * Calls `draw` with a progress that rises to 1 over about `ms`, or sooner. Without `draw` it is a
 * pause, which reduced motion keeps. One that is firm takes its time, however many updates wait.
 * @typedef {(ms: number, draw?: (progress: number) => void, isFirm?: boolean) => Promise<void>} Tween
 */

/**
 * @typedef {object} GameView
 * @property {Element} stage Such as a board.
 * @property {Element} controls
 * @property {Element} [advice] Shown below the controls.
 * @property {(event: Message, tween: Tween, after: Table) => Promise<void>} animate
 * @property {(table: Table, allowed: string[]) => void} draw
 */

/**
 * As much of JSON Schema as a form follows.
 * @typedef {object} Schema
 * @property {string} [type]
 * @property {string} [format]
 * @property {string} [title]
 * @property {string} [description]
 * @property {any} [default]
 * @property {any[]} [enum]
 * @property {Schema[]} [oneOf]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [minLength]
 * @property {number} [maxLength]
 * @property {Schema} [items]
 * @property {number} [minItems]
 * @property {number} [maxItems]
 * @property {boolean} [uniqueItems]
 * @property {Record<string, Schema>} [properties]
 */

/**
 * `blame` shows what the server found wrong, given the path within the value, such as `.list[1]`.
 * @typedef {{element: Element, read: () => any, blame?: (path: string, problem: string) => void}} Field
 */

/**
 * How a game is shown. The default export of its `view.script` replaces any of these.
 * @typedef {object} Presentation
 * @property {(table: Table, act: (action: Action) => void, preview: () => Promise<Message>) => GameView} view
 * @property {string[]} quickActions Those after which a player may go on without the answer.
 * @property {(seats: number) => object | null} blankState Before the first update of a log.
 * @property {(table: Table) => string} headline While it is being played.
 * @property {(table: Table, seat: number) => Element | string} standing
 * @property {(table: Table) => string[]} rules Beyond those of the description.
 * @property {() => Element} emblem
 * @property {Record<string, (schema: Schema) => Field>} optionFields By the option's name.
 * @property {(changed: Record<string, any>) => string[]} mootOptions Those that others rule out.
 * @property {Record<string, string>} decisions What the review calls each action.
 */

/**
 * All that the screens know of a game. Its `events` include those of any table.
 * @typedef {Wire.GameDescription & {events: Wire.EventDescription[], ui: Presentation}} Game
 */

/** As much of a game as tells its events. @typedef {Pick<Wire.GameDescription, 'events' | 'view'>} Wording */

/**
 * What a screen is given. Its connection closes, and `signal` aborts, when the screen is left.
 * @typedef {object} Context
 * @property {AbortSignal} signal
 * @property {import('./net/my-games.js').MyGames} myGames
 * @property {import('./net/seeker.js').Seeker} seeker
 * @property {(listener: import('./net/connection.js').Listener) => import('./net/connection.js').Connection} connect
 */

/**
 * A table or a tournament, as its chat sees it.
 * @typedef {object} Place
 * @property {(request: Message) => Promise<Message>} ask Sends a request about it.
 * @property {() => string} viewer
 * @property {() => Speaker[]} members The players who take part.
 */

/**
 * Someone as a chat shows them. `tag` follows a name that could be taken for another's.
 * @typedef {Wire.Person & {tag: string, role: string, seat?: number, isOutsider?: true}} Speaker
 */

export {};
