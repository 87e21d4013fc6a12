import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const cli = fileURLToPath(new URL('../../../dist/cli.js', import.meta.url));

/** A Node option that runs `code` before the command. */
export const preload = (code) => `--import=data:text/javascript,${encodeURIComponent(code)}`;

/** An empty folder for each test, to run the command in. */
export function useFolder() {
  let root;
  beforeEach(() => {
    root = mkdtempSync(join(tmpdir(), 'demifloat-'));
  });
  afterEach(() => rmSync(root, { recursive: true }));

  const path = (name = '') => join(root, name);
  const spawn = (program, args) => spawnSync(program, args, { cwd: root, encoding: 'utf8' });
  return {
    path,
    list: () => readdirSync(root).sort(),
    read: (name) => new Uint8Array(readFileSync(path(name))),
    write: (name, bytes) => writeFileSync(path(name), bytes),
    /** `line` is split at spaces, unless it is a list. */
    run: (line, ...nodeOptions) =>
      spawn(process.execPath, [...nodeOptions, cli, ...(line.split?.(' ') ?? line)]),
    /** Runs a shell script in which `demifloat` is the command. */
    shell: (script) =>
      spawn('sh', ['-c', `demifloat() { "${process.execPath}" "${cli}" "$@"; }; ${script}`]),
  };
}

export function expectFailure({ status, stdout, stderr }, wantedStatus, message) {
  expect(stderr).toMatch(/^demifloat: .*\n$/);
  expect(stderr).toMatch(message);
  expect({ status, stdout }).toEqual({ status: wantedStatus, stdout: '' });
}
