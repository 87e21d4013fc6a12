// Compiles the C++ to WebAssembly and puts the module, with its stamp, in js/prebuilt/.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { buildModule } from './lib/cmake.js';
import { installDependencies } from './lib/dependencies.js';
import { root } from './lib/process.js';
import { currentStamp, MODULE_FILES } from './lib/stamp.js';

installDependencies();
const built = join(root, buildModule());

const prebuilt = join(root, 'js/prebuilt');
mkdirSync(prebuilt, { recursive: true });
for (const name of MODULE_FILES) {
  const bytes = readFileSync(join(built, name));
  const leaked = [root, `${homedir()}/`].find((path) => bytes.includes(path));
  if (leaked) throw new Error(`${name} contains the path ${leaked}; map it with -ffile-prefix-map`);
  writeFileSync(join(prebuilt, name), bytes);
}
writeFileSync(join(prebuilt, 'stamp.json'), `${JSON.stringify(currentStamp(), null, 2)}\n`);
