import { availableParallelism } from 'node:os';
import { requireProgram, run } from './process.js';
import { emscriptenEnvironment } from './toolchain.js';

export const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL || String(availableParallelism());

/** Configures a preset of CMakePresets.json in build/<preset>, and returns its `build` and `test`. */
export function configure(preset, options = []) {
  requireProgram(['cmake'], 'install CMake (`apt install cmake`)');
  const isWasm = preset === 'wasm';
  const env = isWasm ? emscriptenEnvironment() : process.env;
  const folder = `build/${preset}`;
  const [command, ...args] = [...(isWasm ? ['emcmake'] : []), 'cmake', '--preset', preset];
  run(command, [...args, '--log-level=WARNING', ...options], { env });
  return {
    build: (target = 'all') =>
      run('cmake', ['--build', folder, '--parallel', jobs, '--target', target], { env }),
    test: () =>
      run(
        'ctest',
        ['--test-dir', folder, '--parallel', jobs, '--output-on-failure', '--no-tests=error'],
        { env },
      ),
  };
}
