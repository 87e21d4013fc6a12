// Builds dist/ from js/, installing the development dependencies first if they are missing.
//   --no-types    skip the type declarations
//   --module DIR  take the compiled module from DIR instead of js/prebuilt/
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { writeDeclarations } from './lib/declarations.js';
import { installDependencies } from './lib/dependencies.js';
import { root } from './lib/process.js';

const { values: options } = parseArgs({
  options: { 'no-types': { type: 'boolean' }, module: { type: 'string' } },
});

installDependencies();
// Imported late, because it needs esbuild.
const { writeBundles } = await import('./lib/bundles.js');

rmSync(join(root, 'dist'), { recursive: true, force: true });
await writeBundles(resolve(options.module ?? join(root, 'js/prebuilt')));
if (!options['no-types']) writeDeclarations();
