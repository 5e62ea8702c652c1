// The shapes of the protocol's messages, and those that the modules share. Never loaded.

/**
 * Any message, request or event. Its other fields depend on `type`.
 * @typedef {{type: string, [field: string]: any}} Message
 */

/** @typedef {{player: string, name: string, bot: boolean, strategy?: string}} Occupant */
/** @typedef {{value: any, label?: string}} Choice */
/** @typedef {{action: string, argument: string, values: Choice[]}} Choices */
/** @typedef {{seat: number, step: number, actions: string[], choices?: Choices[], deadline?: number}} Turn */
/** @typedef {{seat: number, timeouts: number, idle: boolean, loses_at?: number}} Absence */
/** @typedef {{winners: number[], reason: string}} Outcome */

/** @typedef {{id: string, text: string}} Notice */
/** @typedef {{player: string, name: string}} Person */
/** @typedef {{tournament: string, name: string, round: number, players: Person[]}} Fixture */

/**
 * A move and its arguments. The scene adds the `step` that was on the screen.
 * @typedef {{action: string, step?: number, [argument: string]: any}} Action
 */

/**
 * A table at one moment: the fields of `joined`, kept up by each update.
 * @typedef {object} Table
 * @property {string} table
 * @property {string} game
 * @property {any} options Depends on the game.
 * @property {any} state Depends on the game.
 * @property {number | null} seat The viewer's.
 * @property {(Occupant | null)[]} seats
 * @property {number[]} away
 * @property {'open' | 'playing' | 'over'} status
 * @property {Turn[]} waiting
 * @property {number} seq
 * @property {number} turn_seconds
 * @property {boolean} private
 * @property {boolean} practice
 * @property {boolean} rated
 * @property {string} creator A player's id.
 * @property {boolean} analysis Whether it could be analysed, on joining.
 * @property {(string | null)[]} [reserved] Whom each seat is kept for, until play starts.
 * @property {Outcome} [outcome] To be shown only once it is over: a replay has it from the start.
 * @property {{seat: number, before?: number, after: number}[]} [ratings]
 * @property {Absence[]} [absent]
 * @property {{player: string, name: string, seat: number}[]} [leavers] Whose seats the house has.
 * @property {string} [rematch] The id of the table that is offered as one.
 * @property {string} [rematch_of]
 * @property {Fixture} [fixture] At a tournament's game.
 * @property {number} [come_by] When its players must have come, if it is still open.
 * @property {number} [closes_at] When it is closed, if it stands still.
 * @property {number} [closes_after_ms] How long after an update that is.
 * @property {string} [viewer] The id of the page's player, seated or not.
 * @property {Action[]} [unanswered] The viewer's actions that are on their way.
 * @property {number} [epoch] The server's time when `performance.now()` was 0.
 * @property {Message} [lastRoll] The latest `rolled` that this page has heard.
 * @property {Told} [lastTold] The latest thing told, with the roll that it answers.
 * @property {string} [commit]
 * @property {string[]} [entropy] What each seat had sent for the next roll, on joining.
 * @property {string[]} [seals] Each seat's latest, on joining.
 * @property {number} [rolls] How many fair rolls there had been, on joining.
 * @property {string} [dice_series] Changes when the table is rekeyed.
 */

/** What an action is sent with, every time. @typedef {{id: number, entropy: string, seal?: string}} Stamp */
/** @typedef {{seat: number, action: string, step: number, timeout?: true} & Partial<Stamp>} Cause */

/**
 * @typedef {object} Update
 * @property {number} seq
 * @property {number} [at] Absent from format 1, as `outcome` is.
 * @property {Outcome} [outcome]
 * @property {Cause | null} cause
 * @property {Message[]} events
 * @property {Table['status']} status
 * @property {any} state
 * @property {Turn[]} waiting
 * @property {Absence[]} [absent]
 * @property {{secret: string, entropy: string[]}} [proof]
 * @property {string} [commit]
 */

/** @typedef {{mark: import('./fair/verdict.js').Mark, explanation: string}} Proof */
/** @typedef {{sentences: string[], proof: Proof | null, roller?: number}} Told */

/**
 * One update, ready to show.
 * @typedef {object} Frame
 * @property {Table} table As the update leaves it.
 * @property {Message[]} events
 * @property {string[]} sentences
 * @property {Proof | null} proof What the viewer is told of its roll.
 * @property {string} [problem] Why its proof failed.
 */

/**
 * Calls `draw` with a progress that rises to 1 over about `ms`, or sooner. Without `draw` it is a
 * pause, which reduced motion keeps.
 * @typedef {(ms: number, draw?: (progress: number) => void) => Promise<void>} Tween
 */

/**
 * @typedef {object} GameView
 * @property {Element} stage Such as a board.
 * @property {Element} controls
 * @property {Element} [advice] Shown below the controls.
 * @property {(event: Message, tween: Tween) => Promise<void>} animate
 * @property {(table: Table, allowed: string[]) => void} draw
 */

/**
 * As much of JSON Schema as a form follows.
 * @typedef {object} Schema
 * @property {string} [type]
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

/** @typedef {{table: string, game: string, ended: number, result: string, against: string[], rating?: number, rating_before?: number}} PastGame */
/** @typedef {{action: string, title: string, description?: string, arguments?: Record<string, Schema>, clock_only?: boolean}} ActionKind */
/** @typedef {{type: string, sentences: {when?: Record<string, unknown>, text: string}[]}} EventKind */

/**
 * An entry of `/v1/games`. See docs/games.md.
 * @typedef {object} Description
 * @property {string} game
 * @property {string} title
 * @property {string} summary
 * @property {string[]} rules
 * @property {{min: number, max: number, default: number}} seats
 * @property {boolean} [drop_in]
 * @property {boolean} rated
 * @property {Schema} [options]
 * @property {{strategy: string, description: string, seats?: number, solved?: boolean}[]} strategies
 * @property {ActionKind[]} actions
 * @property {EventKind[]} [events]
 * @property {{statistic: string, title: string}[]} [statistics]
 * @property {{facts?: Record<string, string>, seats?: Record<string, string>, dice?: string, script?: string}} [view]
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
 * @typedef {Description & {events: EventKind[], ui: Presentation}} Game
 */

/**
 * A row of a tournament's standings.
 * @typedef {object} Entrant
 * @property {number} rank
 * @property {string} player
 * @property {string} name
 * @property {boolean} bot
 * @property {string} [strategy]
 * @property {'in' | 'withdrawn' | 'removed' | 'absent'} status
 * @property {number} points
 * @property {number} won
 * @property {number} drawn
 * @property {number} lost
 * @property {number} byes
 * @property {number} absent
 * @property {number} timeouts
 * @property {number[]} tie_breaks
 * @property {(number | null)[]} [against]
 */

/**
 * One of a tournament's games. Its lists go by seat.
 * @typedef {object} Match
 * @property {number} round
 * @property {(string | null)[]} players
 * @property {'waiting' | 'playing' | 'over' | 'cancelled'} status
 * @property {string} [table]
 * @property {number[]} [points]
 * @property {string} [reason]
 * @property {number[]} [timeouts]
 */

/**
 * The message `tournament`.
 * @typedef {object} Tournament
 * @property {string} table
 * @property {string} name
 * @property {Person} organiser
 * @property {string} game
 * @property {any} options Depends on the game.
 * @property {number} turn_seconds
 * @property {number} wait_seconds
 * @property {number} games_per_pair
 * @property {'round_robin' | 'swiss'} system
 * @property {number} [rounds]
 * @property {number} [starts_with]
 * @property {number} capacity
 * @property {Table['status']} status
 * @property {string} [reason]
 * @property {number} entrants
 * @property {number} games_in_all
 * @property {number} games_finished
 * @property {number} rounds_in_all
 * @property {number} [round]
 * @property {Entrant[]} standings
 * @property {{title: string, description: string}[]} tie_breaks
 * @property {Match[]} playing
 * @property {Match[]} games
 */

/**
 * What a screen is given. Its connection closes, and `signal` aborts, when the screen is left.
 * @typedef {object} Context
 * @property {AbortSignal} signal
 * @property {import('./net/my-games.js').MyGames} myGames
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
 * @typedef {Person & {tag: string, role: string, seat?: number, isOutsider?: true}} Speaker
 */

export {};
