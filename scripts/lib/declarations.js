import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './process.js';

const RELATIVE_IMPORT = /(['"]\.\.?\/[^'"]+)\.[jt]s(?=['"])/g;

/** Writes each declaration file twice, because TypeScript tells ESM from CommonJS by extension. */
export function writeDeclarations() {
  run(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.declarations.json']);
  const folder = join(root, 'dist/types');
  for (const name of readdirSync(folder, { recursive: true })) {
    if (!name.endsWith('.d.ts')) continue;
    const path = join(folder, name);
    const text = readFileSync(path, 'utf8');
    writeFileSync(path, text.replace(RELATIVE_IMPORT, '$1.js'));
    writeFileSync(path.replace(/ts$/, 'cts'), text.replace(RELATIVE_IMPORT, '$1.cjs'));
  }
}
