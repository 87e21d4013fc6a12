// Checks the C++ library as other projects meet it, with warnings as errors. Name the checks to
// run (installed, subdirectory, baseline, aarch64); by default all.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { configure, jobs } from '../lib/cmake.js';
import { requireProgram, root, run } from '../lib/process.js';

const strict = '-DDEMIFLOAT_WERROR=ON';

function build(source, name, options) {
  const folder = join(root, 'build/portability', name);
  run('cmake', ['-S', source, '-B', folder, '--log-level=WARNING', ...options]);
  run('cmake', ['--build', folder, '--parallel', jobs]);
  return folder;
}

function runExample(name, options) {
  const flags = '-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wpedantic -Werror';
  run(join(build('examples/cpp', name, [flags, ...options]), 'example'));
}

const checks = {
  installed() {
    const compiler = `-DCMAKE_CXX_COMPILER=${requireProgram(['g++'], 'g++')}`;
    const prefix = join(root, 'build/portability/prefix');
    rmSync(prefix, { recursive: true, force: true });
    run('cmake', ['--install', build('.', 'library', [compiler, strict]), '--prefix', prefix]);
    runExample('installed', [compiler, `-DCMAKE_PREFIX_PATH=${prefix}`]);
  },

  subdirectory() {
    const compiler = `-DCMAKE_CXX_COMPILER=${requireProgram(['clang++'], 'clang')}`;
    runExample('subdirectory', [compiler, strict, `-DDEMIFLOAT_CHECKOUT=${root}`]);
  },

  // A processor without F16C or AVX2 gets the portable float16 kernels from the same binary.
  baseline() {
    if (process.arch !== 'x64') return console.log('This check is about x86-64 builds.');
    const qemu = requireProgram(['qemu-x86_64'], 'qemu-user');
    const { build: buildTests, folder } = configure('native');
    buildTests('demifloat_tests');
    const tests = `${folder}/tests/cpp/demifloat_tests`;
    run(qemu, ['-cpu', 'qemu64', tests, '--gtest_brief=1', '--gtest_filter=Codec*']);
  },

  aarch64() {
    const preset = configure('aarch64', [strict]);
    preset.build();
    preset.test();
  },
};

const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : Object.keys(checks)) {
  if (!Object.hasOwn(checks, name)) {
    throw new Error(`There is no check '${name}'; choose from ${Object.keys(checks).join(', ')}`);
  }
  console.log(`== ${name}`);
  checks[name]();
}
