// Jest's global set-up: packs the package and installs it in a scratch copy of consumer/.
import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { capture, root } from '../../scripts/lib/process.js';

/** A fresh copy of consumer/, outside the checkout. */
export function createConsumer() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'demifloat-consumer-')));
  cpSync(join(root, 'tests/hosts/consumer'), folder, { recursive: true });
  return folder;
}

export default function install() {
  const folder = createConsumer();
  process.on('exit', () => rmSync(folder, { recursive: true }));
  const printed = capture('npm', ['pack', '--silent', '--pack-destination', folder]);
  const tarball = join(folder, printed.trim().split('\n').at(-1));
  capture('npm', ['install', '--prefer-offline', tarball], { cwd: folder });
  process.env.DEMIFLOAT_CONSUMER = folder;
  process.env.DEMIFLOAT_TARBALL = tarball;
}
