import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { configure, jobs } from './cmake.js';
import { capture, root } from './process.js';
import { clangTool } from './toolchain.js';

/** One clang-tidy argument list for each file of a build that lies in one of `folders`. */
function commandsFor({ folder }, folders, flags = []) {
  return JSON.parse(readFileSync(join(root, folder, 'compile_commands.json'), 'utf8'))
    .map(({ file }) => relative(root, file))
    .filter((file) => folders.includes(file.split('/')[0]))
    .map((file) => [file, '--quiet', '-p', folder, ...flags.map((flag) => `--extra-arg=${flag}`)]);
}

/** Checks every compiled file once: the bindings as Emscripten sees them, the rest natively. */
export async function tidy() {
  const clangTidy = clangTool('clang-tidy');
  const native = configure('native', ['-DDEMIFLOAT_BENCHMARKS=ON'], 'build/tidy');
  const wasm = configure('wasm');
  const wasmFlags = capture('em++', ['--cflags', '-fwasm-exceptions'], { env: wasm.env })
    .trim()
    .split(' ');
  const queue = [
    ...commandsFor(native, ['src', 'tests', 'bench']),
    ...commandsFor(wasm, ['bindings'], wasmFlags),
  ];
  const total = queue.length;
  let failures = 0;
  async function work() {
    while (queue.length > 0) {
      await promisify(execFile)(clangTidy, queue.shift(), { cwd: root }).catch((error) => {
        failures += 1;
        console.error(error.stdout || error.message);
      });
    }
  }
  await Promise.all(Array.from({ length: Number(jobs) }, work));
  if (failures > 0) throw new Error(`${failures} of ${total} files have findings`);
  console.log(`clang-tidy found nothing in ${total} files`);
}
