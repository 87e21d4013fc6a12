import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A tool that is not installed and cannot be installed for the user. Its message says how to get it. */
export class MissingTool extends Error {}

function spawnOrThrow(command, args, options) {
  const result = spawnSync(command, args, { cwd: root, ...options });
  if (result.error) throw result.error;
  if (result.status !== 0) {
    const output = `${result.stdout ?? ''}${result.stderr ?? ''}`;
    const ending = result.signal ?? `status ${result.status}`;
    throw new Error(`\`${[command, ...args].join(' ')}\` ended with ${ending}\n${output}`.trim());
  }
  return result;
}

/** Runs a command in the project's root, showing its output. */
export function run(command, args = [], options = {}) {
  spawnOrThrow(command, args, { stdio: 'inherit', ...options });
}

/** Runs a command in the project's root and returns what it printed. */
export function capture(command, args = [], options = {}) {
  return spawnOrThrow(command, args, { encoding: 'utf8', maxBuffer: 2 ** 28, ...options }).stdout;
}

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path of the first of these programs that is on the PATH. */
export function which(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

export function requireProgram(names, debianPackage, otherWay = '') {
  const path = which(...names);
  if (path) return path;
  throw new MissingTool(
    `${names[0]} is not on the PATH; install it (on Debian: apt install ${debianPackage})${otherWay}`,
  );
}
