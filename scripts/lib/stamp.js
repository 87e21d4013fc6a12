// js/prebuilt/ is committed so that installing needs no C++ toolchain; its stamp tells when it is stale.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { root } from './process.js';
import { EMSCRIPTEN_VERSION } from './toolchain.js';

export const MODULE_FILES = ['demifloat.js', 'demifloat.wasm'];

// The CMake files hold the compiler and linker flags.
const INPUTS = ['CMakeLists.txt', 'CMakePresets.json', 'cmake', 'src', 'bindings'];

function filesUnder(checkout, path) {
  if (!existsSync(join(checkout, path))) return [];
  if (statSync(join(checkout, path)).isFile()) return [path];
  return readdirSync(join(checkout, path))
    .filter((name) => !name.startsWith('.'))
    .sort()
    .flatMap((name) => filesUnder(checkout, join(path, name)));
}

function hashFiles(checkout, paths) {
  const hash = createHash('sha256');
  for (const path of paths.flatMap((path) => filesUnder(checkout, path))) {
    const bytes = readFileSync(join(checkout, path));
    hash.update(`${path.replaceAll(sep, '/')}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest('hex');
}

/** What js/prebuilt/stamp.json holds when the module is up to date. */
export function currentStamp(checkout = root) {
  const { packages } = JSON.parse(readFileSync(join(checkout, 'package-lock.json'), 'utf8'));
  return {
    sources: hashFiles(checkout, INPUTS),
    module: hashFiles(join(checkout, 'js/prebuilt'), MODULE_FILES),
    emscripten: EMSCRIPTEN_VERSION,
    binaryen: packages['node_modules/binaryen'].version,
  };
}
