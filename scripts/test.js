// `npm test` runs the default parts; `npm test -- PART...` runs the named ones.
import { join } from 'node:path';
import { buildModule, configure } from './lib/cmake.js';
import { installDependencies } from './lib/dependencies.js';
import { runParts } from './lib/parts.js';
import { MissingTool, root, run } from './lib/process.js';
import { findChromium, findFirefox, modernNode, oldNode } from './lib/toolchain.js';

const build = (...options) => run(process.execPath, ['scripts/build.js', ...options]);

function googleTest(preset) {
  const tree = configure(preset);
  if (!tree.hasTests()) {
    throw new MissingTool(
      'GoogleTest is missing; install it (on Debian: apt install libgmock-dev)',
    );
  }
  tree.build();
  tree.test();
}

function jest(node, ...projects) {
  run(node, [
    '--experimental-vm-modules',
    '--disable-warning=ExperimentalWarning',
    'node_modules/jest/bin/jest.js',
    '--maxWorkers=100%',
    '--selectProjects',
    ...projects,
  ]);
}

const defaultParts = {
  native: () => googleTest('native'),
  wasm: () => googleTest('wasm'),
  'old-node': () => jest(oldNode(), 'library', 'package'),
  chromium() {
    findChromium();
    jest(process.execPath, 'chromium', 'demo');
  },
  'modern-node': () => jest(modernNode(), 'library', 'package'),
};

const slowParts = {
  sanitize: () => googleTest('sanitize'),
  portability: () => run(process.execPath, ['scripts/native/portability.js']),
  'every-float32': () => run(process.execPath, ['tests/js/slow/every-float32.js']),
  'three-gibibytes': () => run(process.execPath, ['tests/js/slow/three-gibibytes.js']),
  'large-files': () => run(process.execPath, ['tests/js/slow/large-files.js']),
  rebuilt() {
    build('--module', buildModule());
    try {
      jest(process.execPath, 'library');
    } finally {
      build();
    }
  },
  hosts() {
    findChromium();
    findFirefox();
    modernNode();
    oldNode();
    installDependencies(join(root, 'tests/hosts/tools'));
    jest(process.execPath, 'hosts');
  },
};

const wanted = process.argv.slice(2);
build();
await runParts(
  { ...defaultParts, ...slowParts },
  wanted.length > 0 ? wanted : Object.keys(defaultParts),
);
