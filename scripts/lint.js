// `npm run lint` runs every check, `npm run lint -- PART...` the named ones, `--fix` the formatters.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { runParts } from './lib/parts.js';
import { capture, root, run } from './lib/process.js';
import { tidy } from './lib/tidy.js';
import { clangTool } from './lib/toolchain.js';

const { values, positionals } = parseArgs({
  options: { fix: { type: 'boolean' } },
  allowPositionals: true,
});

const nodeTool = (name, ...args) => run(join(root, 'node_modules/.bin', name), args);

function cppFiles() {
  const patterns = ['*.cpp', '*.hpp', '*.cu'];
  return capture('git', ['ls-files', '--cached', '--others', '--exclude-standard', ...patterns])
    .split('\n')
    .filter((path) => path && existsSync(join(root, path)));
}

const formatters = {
  biome: () =>
    nodeTool('biome', 'check', '--error-on-warnings', ...(values.fix ? ['--write'] : [])),
  'clang-format': () =>
    run(clangTool('clang-format'), [values.fix ? '-i' : '--dry-run', '--Werror', ...cppFiles()]),
};

const checkers = {
  tsc() {
    nodeTool('tsc');
    nodeTool('tsc', '-p', 'web-demo');
  },
  'clang-tidy': tidy,
};

run(process.execPath, ['scripts/build.js']);
await runParts(values.fix ? formatters : { ...formatters, ...checkers }, positionals);
