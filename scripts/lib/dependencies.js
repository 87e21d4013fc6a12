import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './process.js';

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Runs `npm ci` in a folder, unless its dependencies are there in their locked versions. */
export function installDependencies(folder = root) {
  const { packages } = readJson(folder, 'package-lock.json');
  const { dependencies, devDependencies } = packages[''];
  const isInstalled = (name) => {
    const path = `node_modules/${name}`;
    return (
      existsSync(join(folder, path, 'package.json')) &&
      readJson(folder, path, 'package.json').version === packages[path].version
    );
  };
  if (Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) return;
  if (lstatSync(join(folder, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new Error(
      'node_modules does not match package-lock.json, and `npm ci` would empty the folder that it links to; bring the two checkouts in step',
    );
  }
  // The root's own `prepare` script is the build, which is what asks for this installation.
  const scripts = folder === root ? ['--ignore-scripts'] : [];
  run('npm', ['ci', '--include=dev', '--loglevel=error', ...scripts], {
    cwd: folder,
    shell: process.platform === 'win32',
  });
}
