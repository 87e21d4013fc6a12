import { copyFileSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { embedModule } from './embed.js';
import { root } from './process.js';

function ponyfillNotice() {
  const licence = readFileSync(join(root, 'node_modules/@petamoriken/float16/LICENSE'), 'utf8');
  return `/*! demifloat, MIT licence. It includes @petamoriken/float16:\n\n${licence}*/`;
}

function redirect(filter, resolve) {
  return { name: 'redirect', setup: (bundler) => bundler.onResolve({ filter }, resolve) };
}

function bundle(entry, output, options) {
  return build({
    absWorkingDir: root,
    entryPoints: [`js/${entry}`],
    outfile: `dist/${output}`,
    format: output.endsWith('.cjs') ? 'cjs' : 'esm',
    bundle: true,
    target: 'es2022',
    // tsconfig.json maps 'demifloat' to its source, which would copy the library into every bundle.
    tsconfigRaw: {},
    logLevel: 'warning',
    ...options,
  });
}

export async function writeBundles(moduleFolder) {
  const compiledModule = redirect(/\/prebuilt\/demifloat\.(js|wasm)$/, ({ path }) => ({
    path: join(moduleFolder, basename(path)),
  }));
  const selfContained = {
    minify: true,
    legalComments: 'none',
    banner: { js: ponyfillNotice() },
    plugins: [compiledModule, embedModule],
  };
  const wasmBeside = redirect(/^demifloat\/demifloat\.wasm$/, () => ({
    path: './demifloat.wasm',
    external: true,
  }));
  await Promise.all([
    bundle('index.ts', 'demifloat.js', selfContained),
    bundle('index.ts', 'demifloat.cjs', selfContained),
    bundle('workerd.ts', 'workerd.js', {
      ...selfContained,
      // workerd cannot compile the embedded copy, so it is left out.
      loader: { '.wasm': 'empty' },
      plugins: [compiledModule, wasmBeside],
    }),
    bundle('io/index.ts', 'io.js', { packages: 'external' }),
    bundle('io/index.ts', 'io.cjs', { packages: 'external' }),
    bundle('cli/main.ts', 'cli.js', { packages: 'external', platform: 'node' }),
  ]);
  copyFileSync(join(moduleFolder, 'demifloat.wasm'), join(root, 'dist/demifloat.wasm'));
}
