import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root, which } from '../../../scripts/lib/process.js';
import { createConsumer } from '../install.js';
import { environment, inConsumer, PROBED_BOTH, printedBy } from '../support.js';

test('the last commit installs from a git URL with no compiler on the PATH', async () => {
  const cwd = createConsumer();
  try {
    const PATH = mkdtempSync(join(cwd, 'bin-'));
    const gitNeeds = ['sh', 'sed', 'basename', 'uname'];
    for (const name of ['node', 'npm', 'git', ...gitNeeds])
      symlinkSync(which(name), join(PATH, name));
    const options = { cwd, env: { ...environment, PATH } };
    await inConsumer('npm', ['install', '--prefer-offline', `git+${pathToFileURL(root)}`], options);
    expect(await printedBy('node', ['node/import.js'], options)).toEqual(PROBED_BOTH);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}, 300_000);
