import { availableParallelism } from 'node:os';
import { capture, requireProgram, run } from './process.js';
import { emscriptenEnvironment } from './toolchain.js';

export const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL || String(availableParallelism());

const COMPILERS = {
  native: [['c++', 'g++', 'clang++'], 'g++'],
  aarch64: [['aarch64-linux-gnu-g++'], 'g++-aarch64-linux-gnu'],
};

function environmentFor(preset) {
  requireProgram(['cmake'], 'cmake');
  requireProgram(['make', 'ninja'], 'make');
  if (preset === 'wasm') return emscriptenEnvironment();
  if (preset === 'aarch64') requireProgram(['qemu-aarch64'], 'qemu-user');
  requireProgram(...(COMPILERS[preset] ?? COMPILERS.native));
  return process.env;
}

/** Configures a preset of CMakePresets.json, ready to `build` and `test`. */
export function configure(preset, options = [], folder = `build/${preset}`) {
  const env = environmentFor(preset);
  const strictness = `-DDEMIFLOAT_WERROR=${process.env.CI ? 'ON' : 'OFF'}`;
  const args = ['--preset', preset, '-B', folder, strictness, ...options];
  if (preset === 'wasm') capture('emcmake', ['cmake', ...args], { env });
  else capture('cmake', args, { env });
  return {
    env,
    folder,
    build: (target = 'all') =>
      run('cmake', ['--build', folder, '--parallel', jobs, '--target', target], { env }),
    hasTests: () =>
      JSON.parse(capture('ctest', ['--test-dir', folder, '--show-only=json-v1'], { env })).tests
        .length > 0,
    test: () => run('ctest', ['--test-dir', folder, '--verbose', '--no-tests=error'], { env }),
  };
}

/** Compiles the WebAssembly module, and returns the folder that holds it. */
export function buildModule() {
  configure('wasm', ['-DDEMIFLOAT_TESTS=OFF']).build('demifloat_module');
  return 'build/wasm/bindings';
}
