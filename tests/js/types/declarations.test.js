import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const compiler = fileURLToPath(
  new URL('../../../node_modules/typescript/bin/tsc', import.meta.url),
);

test('the declarations know the type of each result and refuse wrong calls', () => {
  const options = '--ignoreConfig --noEmit --strict --module nodenext --lib esnext,dom'.split(' ');
  const { status, stdout } = spawnSync(process.execPath, [compiler, ...options, 'usage.ts'], {
    cwd: new URL('.', import.meta.url),
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
