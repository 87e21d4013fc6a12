import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { consumer, hostTool, inConsumer, projectTool, tarball } from '../support.js';

const compilers = { current: projectTool('tsc'), 5: hostTool('tsc') };
const libraries = {
  es2020: ['usage'],
  'es2022,dom': ['usage'],
  'esnext,dom': ['usage', 'native'],
};
const resolutions = {
  node16: { module: 'node16', extensions: ['ts', 'cts'] },
  bundler: { module: 'esnext', extensions: ['ts'] },
};

beforeAll(() => {
  for (const name of ['usage', 'native']) {
    const path = join(consumer, 'typescript', name);
    copyFileSync(`${path}.ts`, `${path}.cts`);
  }
});

describe.each(Object.entries(compilers))('TypeScript %s', (_, tsc) => {
  describe.each(Object.entries(resolutions))('under %s', (resolution, { module, extensions }) => {
    test.each(Object.entries(libraries))('accepts the types with lib %s', async (lib, names) => {
      const files = names.flatMap((name) => extensions.map((end) => `typescript/${name}.${end}`));
      const { stdout } = await inConsumer(tsc, [
        ...['--noEmit', '--strict', '--skipLibCheck', 'false', '--target', 'es2020', '--lib', lib],
        ...['--module', module, '--moduleResolution', resolution, ...files],
      ]);
      expect(stdout).toBe('');
    });
  });
});

test('publint finds nothing', async () => {
  const { stdout } = await inConsumer(hostTool('publint'), ['--strict', tarball]);
  expect(stdout).toMatch('All good');
});

test('@arethetypeswrong/cli finds nothing', async () => {
  const { stdout } = await inConsumer(hostTool('attw'), [tarball]);
  expect(stdout).toMatch('No problems found');
});
