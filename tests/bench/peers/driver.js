// One load generator for every server, so that all see the same pattern of arrivals.
//
// An adapter exports `openTable(url)`, which seats two connections in a new game and gives:
//   phase()      "roll", "decide" or "over"
//   act(action)  resolves once both seats have the broadcast
//   newGame()    resolves once the next game can be played

import { monitorEventLoopDelay, performance } from "node:perf_hooks";
import process from "node:process";
import { setInterval } from "node:timers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

const protocols = ["dicehall", "colyseus", "boardgameio"];
const usage = `usage: node driver.js --protocol ${protocols.join("|")} --url URL
         --tables N --rate R --seconds S [--warmup W] [--game GAME]
R is actions a second over all tables; 0 is as fast as possible.`;

const tablesOpenedAtOnce = 50;
/** About the length of a game. A random head start of up to this spreads out the first endings. */
const staggerActions = 80;
const patienceMs = 20_000;
/** Time for whoever reads the last line to sample the server before every connection closes. */
const lingerMs = 250;

function exit(status, message) {
  process.stderr.write(`${message}\n`);
  process.exit(status);
}

function readOptions() {
  const text = { type: "string" };
  const warmup = { ...text, default: "3" };
  const game = { ...text, default: "slop" };
  const { values } = parseArgs({
    options: { protocol: text, url: text, tables: text, rate: text, seconds: text, warmup, game },
  });
  if (!protocols.includes(values.protocol)) throw new Error("--protocol is missing or unknown");
  if (!values.url) throw new Error("--url is missing");
  for (const name of ["tables", "rate", "seconds", "warmup"]) {
    values[name] = Number(values[name]);
    if (!Number.isFinite(values[name]) || values[name] < 0) {
      throw new Error(`--${name} needs a number, 0 or more`);
    }
  }
  if (!Number.isInteger(values.tables) || values.tables < 1) {
    throw new Error("--tables needs a whole number, 1 or more");
  }
  return values;
}

let options;
try {
  options = readOptions();
} catch (error) {
  exit(2, `${error.message}\n${usage}`);
}
process.on("uncaughtException", (error) => exit(1, `driver: ${error.message || error.code}`));

const { openTable } = await import(`./adapters/${options.protocol}.js`);
const report = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);

/** Longest idle first. */
const idle = [];
/** When each table that is waiting for the server began to. Some servers refuse in silence. */
const busySince = new Map();
let running = true;
let games = 0;
/** Milliseconds from sending each action until both seats had it. */
let waits = [];

setInterval(() => {
  const [oldest] = busySince.values();
  if (performance.now() - oldest > patienceMs) throw new Error(`no answer in ${patienceMs} ms`);
}, 1000);

async function playAction(table) {
  const sent = performance.now();
  busySince.set(table, sent);
  const decision = Math.random() < 0.5 ? "toggle" : "keep";
  await table.act(table.phase() === "roll" ? "roll" : decision);
  waits.push(performance.now() - sent);
  if (table.phase() === "over") {
    games++;
    await table.newGame();
  }
  busySince.delete(table);
}

async function prepareTable(number) {
  busySince.set(number, performance.now());
  const table = await openTable(options.url, options.game);
  busySince.delete(number);
  const headStart = Math.floor(Math.random() * staggerActions);
  for (let played = 0; played < headStart; played++) await playAction(table);
  idle[number] = table;
}

function offerAtRate() {
  const began = performance.now();
  let offered = 0;
  setInterval(() => {
    const due = Math.floor(((performance.now() - began) * options.rate) / 1000);
    for (; running && offered < due && idle.length > 0; offered++) {
      const table = idle.shift();
      playAction(table).then(() => idle.push(table));
    }
    offered = due;
  }, 1);
}

async function playFlatOut(table) {
  while (running) await playAction(table);
}

let opened = 0;
await Promise.all(
  Array.from({ length: tablesOpenedAtOnce }, async () => {
    while (opened < options.tables) await prepareTable(opened++);
  }),
);
if (options.rate > 0) offerAtRate();
else idle.forEach(playFlatOut);

await sleep(options.warmup * 1000);
waits = [];
games = 0;
const ownDelays = monitorEventLoopDelay();
ownDelays.enable();
report({ event: "start" });
await sleep(options.seconds * 1000);
running = false;
report({ event: "end", actions: waits.length, seconds: options.seconds, games });
const sorted = Float64Array.from(waits).sort();
report({
  p50: sorted[sorted.length >> 1],
  p99: sorted[Math.floor(sorted.length * 0.99)],
  stall: ownDelays.max / 1e6,
});

do await sleep(lingerMs);
while (busySince.size > 0);
process.exit(0);
