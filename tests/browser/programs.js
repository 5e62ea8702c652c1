// Runs the server and the terminal client from DICEHALL_BIN, each with a directory of its own.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const BIN = process.env.DICEHALL_BIN ?? fileURLToPath(new URL('../../build/bin', import.meta.url));

/** Settings in the developer's own environment must not reach the programs. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('DICEHALL_')),
);

const SECRET = ['--admin-secret', 'known-only-to-the-operator'];

/** The browser that `variable` names, or else the first of `names` on PATH. */
export function findBrowser(variable, names) {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = process.env[variable] ?? candidates.find(existsSync);
  if (!found) throw new Error(`put ${names[0]} on PATH, or set ${variable}`);
  return found;
}

export class Server {
  #directory = mkdtempSync(join(tmpdir(), 'dicehall-browser-'));
  #address = '127.0.0.1:0';
  #children = [];
  #process;

  get url() {
    return `http://${this.#address}`;
  }

  /** After the first time, on the same port. */
  async start(data = 'data', ...more) {
    const flags = ['--listen', this.#address, '--data', join(this.#directory, data)];
    const quick = ['--bot-delay-ms', '0', '--log-level', 'error'];
    if (!more.includes('--turn-seconds')) quick.push('--turn-seconds', '0');
    this.#process = this.#run('dicehall-server', [...flags, ...quick, ...SECRET, ...more]);
    for await (const line of createInterface(this.#process.stdout)) {
      this.#address = line.match(/ws:\/\/([^/]+)/)[1];
      return;
    }
    throw new Error('the server did not start');
  }

  async crash() {
    this.#process.kill('SIGKILL');
    await once(this.#process, 'exit');
  }

  /** Runs one of the server's other commands, such as `backup`, on the store in `data`. */
  async command(name, file, data) {
    const args = ['--data', join(this.#directory, data), name, join(this.#directory, file)];
    const [status] = await once(this.#run('dicehall-server', args), 'exit');
    if (status !== 0) throw new Error(`${name} failed`);
  }

  /** Gives what `dicehall-server admin` printed. */
  async admin(...args) {
    const admin = this.#run('dicehall-server', [
      '--listen',
      this.#address,
      ...SECRET,
      'admin',
      ...args,
    ]);
    const [output, [status]] = await Promise.all([text(admin.stdout), once(admin, 'exit')]);
    if (status !== 0) throw new Error(`admin ${args[0]} failed`);
    return output;
  }

  /** Sends one of the operator's requests over HTTP, and gives the answer. */
  async order(type, fields) {
    const response = await fetch(`${this.url}/v1/admin`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${SECRET[1]}` },
      body: JSON.stringify({ type, ...fields }),
    });
    if (!response.ok) throw new Error(`${type} failed: ${await response.text()}`);
    return response.json();
  }

  /** Joins a table with `dicehall --plain`, types `moves`, and gives all that it printed. */
  async playInTerminal(name, table, moves) {
    const client = this.#run('dicehall', [
      '--server',
      this.#address,
      '--name',
      name,
      '--plain',
      'join',
      table,
    ]);
    client.stdin.end(moves.map((move) => `${move}\n`).join(''));
    const [output, [status]] = await Promise.all([text(client.stdout), once(client, 'exit')]);
    return { output, status };
  }

  async stop() {
    const running = this.#children.filter(
      (child) => child.exitCode === null && child.signalCode === null,
    );
    await Promise.all(running.map((child) => child.kill('SIGKILL') && once(child, 'exit')));
    rmSync(this.#directory, { recursive: true });
  }

  #run(program, args) {
    const options = {
      env: { ...env, XDG_STATE_HOME: this.#directory },
      stdio: ['pipe', 'pipe', 'inherit'],
    };
    const child = spawn(join(BIN, program), args, options);
    this.#children.push(child);
    return child;
  }
}
