import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { launchChromium } from '../../support/browsers.js';
import { serve } from '../../support/server.js';
import {
  consumer,
  environment,
  inConsumer,
  PROBED_BOTH,
  projectTool,
  requireTool,
  shownBy,
} from '../support.js';

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

async function expectWorkingSite(folder) {
  const server = await serve(join(consumer, folder));
  expect(await shownBy(browser, server.url).finally(server.close)).toEqual(PROBED_BOTH);
}

function writePage(folder, script) {
  const page = readFileSync(join(consumer, 'index.html'), 'utf8');
  writeFileSync(join(consumer, folder, 'index.html'), page.replace('./src/index.js', script));
}

test("Vite's development server", async () => {
  const vite = spawn(projectTool('vite'), ['--host', '127.0.0.1', '--port', '0'], {
    cwd: consumer,
    env: environment,
  });
  const closed = once(vite, 'close');
  let complaints = '';
  vite.stderr.on('data', (text) => {
    complaints += text;
  });
  try {
    const url = await new Promise((resolve, reject) => {
      vite.stdout.on('data', (text) => {
        const address = /http:\S+/.exec(text);
        if (address) resolve(address[0]);
      });
      closed.then(() => reject(new Error(`Vite ended: ${complaints}`)));
    });
    expect(await shownBy(browser, url)).toEqual(PROBED_BOTH);
    expect(complaints).toBe('');
  } finally {
    vite.kill();
    await closed;
  }
});

test('a Vite build', async () => {
  const { stderr } = await inConsumer(projectTool('vite'), ['build', '--outDir', 'vite-out']);
  expect(stderr).toBe('');
  await expectWorkingSite('vite-out');
});

test('webpack', async () => {
  const stats = await promisify(requireTool('webpack'))({
    mode: 'production',
    context: consumer,
    output: { path: join(consumer, 'webpack-out') },
    performance: { hints: false },
  });
  expect(stats.toJson('errors-warnings')).toMatchObject({ errors: [], warnings: [] });
  writePage('webpack-out', './main.js');
  await expectWorkingSite('webpack-out');
});

test('esbuild', async () => {
  const args = ['src/index.js', '--bundle', '--outdir=esbuild-out', '--log-level=warning'];
  expect((await inConsumer(projectTool('esbuild'), args)).stderr).toBe('');
  writePage('esbuild-out', './index.js');
  await expectWorkingSite('esbuild-out');
});
