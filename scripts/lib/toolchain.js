// Finds the tools that npm cannot install, creating pinned conda-forge environments where needed.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { capture, MissingTool, requireProgram, root, run, which } from './process.js';

export const EMSCRIPTEN_VERSION = '4.0.9';
const CLANG_TOOLS_VERSION = '22';

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'demifloat');

/** The path of a program in a cached environment, which is created on first use. */
function condaProgram(program, environment, ...specs) {
  const prefix = join(cache, environment);
  const path = join(prefix, 'bin', program);
  if (!existsSync(path)) {
    const conda = which('micromamba', 'mamba', 'conda');
    if (!conda) {
      throw new MissingTool(
        `${specs[0]} comes from conda-forge; install micromamba, mamba or conda`,
      );
    }
    console.error(`Installing ${specs[0]} in ${prefix}`);
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    run(conda, ['create', '--quiet', '--yes', '--prefix', prefix, ...channel, ...specs]);
  }
  return path;
}

export function emscriptenVersion(env = process.env) {
  return capture('emcc', ['-dumpversion'], { env }).trim();
}

const isAtLeast = (version, wanted) => version.localeCompare(wanted, 'en', { numeric: true }) >= 0;

/** The environment variables under which `emcc` and `emcmake` are a recent enough Emscripten. */
export function emscriptenEnvironment() {
  if (which('emcc') && isAtLeast(emscriptenVersion(), EMSCRIPTEN_VERSION)) return process.env;
  const emcc = condaProgram(
    'emcc',
    `emscripten-${EMSCRIPTEN_VERSION}`,
    `emscripten=${EMSCRIPTEN_VERSION}`,
  );
  return {
    ...process.env,
    PATH: [dirname(emcc), process.env.PATH].join(delimiter),
    // conda-forge pairs this Emscripten with a Binaryen that is too old for -O3.
    EM_BINARYEN_ROOT: join(root, 'node_modules', 'binaryen'),
  };
}

const hasFloat16Array = 'Float16Array' in globalThis;
const condaNode = (major) => condaProgram('node', `node-${major}`, `nodejs=${major}`);

/** The path of a Node that has a native `Float16Array`: this one if it does. */
export const modernNode = () => (hasFloat16Array ? process.execPath : condaNode(26));

/** The path of a Node that has no native `Float16Array`: this one if it has none. */
export const oldNode = () => (hasFloat16Array ? condaNode(20) : process.execPath);

/** The path of the pinned `clang-format` or `clang-tidy`; their verdicts differ between versions. */
export function clangTool(name) {
  return condaProgram(
    name,
    `clang-tools-${CLANG_TOOLS_VERSION}`,
    `clang-tools=${CLANG_TOOLS_VERSION}`,
    // The compiler's own headers, such as stddef.h, come in this package.
    `clang-${CLANG_TOOLS_VERSION}`,
  );
}

export function findChromium() {
  return (
    process.env.CHROMIUM_PATH ||
    requireProgram(
      ['chromium', 'chromium-browser', 'google-chrome'],
      'chromium',
      ' or set CHROMIUM_PATH',
    )
  );
}

export function findFirefox() {
  return (
    process.env.FIREFOX_PATH ||
    requireProgram(['firefox', 'firefox-esr'], 'firefox-esr', ' or set FIREFOX_PATH')
  );
}
