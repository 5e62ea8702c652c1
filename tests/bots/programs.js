// Runs the real programs, which are in the directory that DICEHALL_BIN names, and the starter bots.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { copyFromCheckout } from './package.js';

assert.ok(process.env.DICEHALL_BIN, 'set DICEHALL_BIN to the directory that holds the programs');
export const BIN = resolve(process.env.DICEHALL_BIN);
export const PYTHON = process.env.DICEHALL_PYTHON || '/usr/bin/python3';
const PATIENCE_MS = 120_000; // Only a test that is failing waits this long.
export const BOTS = resolve(import.meta.dirname, '../../bots');

/** Polls a plain or async function until it returns something truthy, and returns that. */
export async function eventually(condition, describe) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const result = await condition();
    if (result) return result;
    if (Date.now() > deadline) assert.fail(`gave up waiting for ${describe()}`);
    await sleep(5);
  }
}

/** A child process, with what it has printed so far. */
class Program {
  out = '';
  err = '';
  ended = false;

  constructor(command, args, folder, more) {
    const inherited = Object.entries(process.env).filter(([key]) => !key.startsWith('DICEHALL_'));
    const env = { ...Object.fromEntries(inherited), XDG_STATE_HOME: folder, no_proxy: '127.0.0.1' };
    this.child = spawn(command, args.map(String), { cwd: folder, env: { ...env, ...more } });
    this.child.stdout.setEncoding('utf8').on('data', (text) => (this.out += text));
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.err += text));
    this.closed = once(this.child, 'close').finally(() => (this.ended = true));
  }

  toString() {
    return `${this.child.spawnargs.join(' ')}\n${this.out.slice(-2000)}\n${this.err.slice(-4000)}`;
  }

  async prints(pattern) {
    const find = () => pattern.exec(this.out) ?? pattern.exec(this.err);
    await eventually(
      () => this.ended || find(),
      () => `${pattern} from ${this}`,
    );
    return find() ?? assert.fail(`it ended without printing ${pattern}: ${this}`);
  }

  async succeeds() {
    await eventually(
      () => this.ended,
      () => `the end of ${this}`,
    );
    assert.equal(this.child.exitCode, 0, String(this));
    return this.out;
  }

  async kill() {
    this.child.kill('SIGKILL');
    await this.closed;
    assert.doesNotMatch(this.err, /\w+Sanitizer|runtime error:|Traceback/);
  }
}

/** A server on loopback and the programs around it, all of which end with the test. */
export class Hall {
  #programs = [];
  folder = mkdtempSync(join(tmpdir(), 'dicehall-bots-'));
  address = '127.0.0.1:0';
  env = {};

  static async open(test, ...flags) {
    const hall = new Hall();
    test.after(() => hall.#close());
    // The JavaScript bot gets the library as it stands, and that gets this directory's `ws`.
    copyFromCheckout('bots/javascript/bot.js', join(hall.folder, 'bot.mjs'));
    copyFromCheckout('client-js', join(hall.folder, 'node_modules/dicehall'));
    symlinkSync(join(import.meta.dirname, 'node_modules/ws'), join(hall.folder, 'node_modules/ws'));
    await hall.serve(...flags);
    return hall;
  }

  /** Starts the server, on the same port as before if it has run already. */
  async serve(...flags) {
    const brisk = ['--bot-delay-ms', 0];
    const patient = ['--turn-seconds', 0, '--hello-seconds', 0];
    const all = ['--listen', this.address, ...brisk, ...patient, ...flags];
    this.server = this.run('dicehall-server', ...all);
    [, this.url, this.address] = await this.server.prints(/listening on (ws:\/\/(.+)\/v1\/ws)\n/);
  }

  run(name, ...args) {
    return this.#spawn(join(BIN, name), args);
  }

  /** Runs a script with Node or Bun, by its whole path. */
  script(runtime, file, ...args) {
    return this.#spawn(runtime, [file, ...args]);
  }

  terminal(...args) {
    return this.run('dicehall', '--server', this.url, '--name', 'Host', ...args);
  }

  /** Starts the starter bot in `language`, which is also its name, and waits for its player id. */
  async bot(language, ...args) {
    const [command, script] =
      language === 'python' ? [PYTHON, join(BOTS, 'python/bot.py')] : [process.execPath, 'bot.mjs'];
    const bot = this.#spawn(command, [script, '--server', this.url, '--name', language, ...args]);
    [, bot.player] = await bot.prints(/is player (\w+)\n/);
    return bot;
  }

  async get(path) {
    const response = await fetch(`http://${this.address}${path}`);
    assert.equal(response.status, 200, path);
    return response.text();
  }

  /** The updates in a table's log. */
  async updates(table) {
    const lines = (await this.get(`/v1/tables/${table}/log`)).trimEnd().split('\n');
    return lines.slice(1).map((line) => JSON.parse(line));
  }

  /** What `dicehall-server replay` says of a table's log. */
  async replay(table) {
    const file = join(this.folder, 'game.jsonl');
    writeFileSync(file, await this.get(`/v1/tables/${table}/log`));
    return this.run('dicehall-server', 'replay', file).succeeds();
  }

  #spawn(command, args) {
    const program = new Program(command, args, this.folder, this.env);
    this.#programs.push(program);
    return program;
  }

  async #close() {
    try {
      await Promise.all(this.#programs.map((program) => program.kill()));
    } finally {
      rmSync(this.folder, { recursive: true, force: true });
    }
  }
}
