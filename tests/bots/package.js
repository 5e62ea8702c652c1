// Makes the library's package, and installs it outside the checkout, as its users would.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after } from 'node:test';

export const ROOT = resolve(import.meta.dirname, '../..');

/** What `./dev types` writes, and may be writing just now. */
const MADE = /\/(node_modules|types|wire\.d\.ts|client-js\/LICENSE)$/;

export function copyFromCheckout(path, to) {
  cpSync(join(ROOT, path), to, { recursive: true, filter: (from) => !MADE.test(from) });
}

export function npm(folder, ...args) {
  const inherited = Object.entries(process.env).filter(
    ([key]) => !/^npm_config_(ignore_scripts|local_prefix)/i.test(key),
  );
  const env = { DICEHALL_BIN: join(ROOT, 'build/bin'), ...Object.fromEntries(inherited) };
  const quiet = ['--no-audit', '--no-fund', '--loglevel=error'];
  return execFileSync('npm', [...args, ...quiet], { cwd: folder, env, encoding: 'utf8' });
}

/** Gives a copy of the library's part of the checkout, and a project that has the package. */
export function installPackage() {
  const folder = mkdtempSync(join(tmpdir(), 'dicehall-package-'));
  after(() => rmSync(folder, { recursive: true }));
  const [checkout, project] = [join(folder, 'checkout'), join(folder, 'project')];
  for (const path of ['dev', 'LICENSE', 'scripts/packages.sh', 'client-js', 'bots/javascript'])
    copyFromCheckout(path, join(checkout, path));
  mkdirSync(project);
  const packed = npm(join(checkout, 'client-js'), 'pack', '--pack-destination', project);
  writeFileSync(join(project, 'package.json'), '{"type":"module"}');
  npm(project, 'install', packed.trim().split('\n').at(-1));
  return { checkout, project };
}
