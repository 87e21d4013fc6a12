// A host has a `title`, and opens fresh contexts. `call` runs there a function of a module in bench/.
import { fork } from 'node:child_process';
import { capture, root } from '../../scripts/lib/process.js';
import { modernNode } from '../../scripts/lib/toolchain.js';
import { launchChromium, launchFirefox } from '../../tests/support/browsers.js';
import { serve } from '../../tests/support/server.js';

function nodeHost(execPath) {
  return {
    title: `Node ${capture(execPath, ['--version']).match(/\d+/)}`,
    open() {
      const child = fork(new URL('child.js', import.meta.url), { execPath });
      const call = (file, name, argument) =>
        new Promise((resolve, reject) => {
          child.removeAllListeners('exit');
          child.once('exit', (code, signal) =>
            reject(new Error(`Node ended with ${signal ?? code}`)),
          );
          child.once('message', resolve).send({ file, name, argument });
        });
      return { call, close: () => child.kill() };
    },
    close() {},
  };
}

// An isolated page gets SharedArrayBuffer and a fine clock.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cache-Control': 'no-store',
};

async function browserHost(browserName, launch) {
  const browser = await launch();
  const server = await serve(root, { headers });
  return {
    title: `${browserName} ${(await browser.version()).match(/\d+/)}`,
    async open() {
      const page = await browser.newPage();
      await page.goto(`${server.url}bench/hosts/page.html`);
      const call = (file, name, argument) =>
        page.evaluate(
          async (request) =>
            (await import(`/bench/${request.file}`))[request.name](request.argument),
          { file, name, argument },
        );
      return { call, close: () => page.close() };
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

export const hosts = {
  node: () => nodeHost(modernNode()),
  chromium: () => browserHost('Chromium', launchChromium),
  'this-node': () => nodeHost(process.execPath),
  firefox: () => browserHost('Firefox', launchFirefox),
};
