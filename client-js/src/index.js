// A client for Dicehall's protocol, for browsers, Node and Bun.

export { Connection, randomText } from './connection.js';
export { countOf, GameVerdict } from './fair/game-verdict.js';
export { sealOf } from './fair/proof.js';
export { ProofChecker } from './fair/proof-checker.js';
export { explain, NO_VERDICT } from './fair/verdict.js';
export { connect, Hall } from './hall.js';
export { findMatch } from './queue.js';
export { Refusal, untilText } from './refusal.js';
export { Table } from './table.js';
export { closesAfter, ownSeat, ownTurn, seatsAfter, viewAfter } from './view.js';

/** @typedef {import('./connection.js').Link} Link */
/** @typedef {import('./dice-check.js').Findings} Findings */
/** @typedef {import('./fair/verdict.js').Mark} Mark */
/** @typedef {import('./fair/verdict.js').Verdict} Verdict */
/** @typedef {import('./greeting.js').Credentials} Credentials */
/** @typedef {import('./hall.js').Options} Options */
/** @typedef {import('./storage.js').Storage} Storage */
/** @typedef {import('./table.js').Change} Change */
/** @typedef {import('./view.js').Action} Action */
/** @typedef {import('./view.js').Message} Message */
/** @typedef {import('./view.js').View} View */
