import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../scripts/lib/process.js';

/** The scratch project in which install.js has installed the tarball. */
export const consumer = process.env.DEMIFLOAT_CONSUMER;
export const tarball = process.env.DEMIFLOAT_TARBALL;

const tools = join(root, 'tests/hosts/tools');
export const requireTool = createRequire(join(tools, 'package.json'));
export const hostTool = (name) => join(tools, 'node_modules/.bin', name);
export const projectTool = (name) => join(root, 'node_modules/.bin', name);

// Jest's NODE_ENV=test would change what the bundlers do by default.
const { NODE_ENV, ...inherited } = process.env;
export const environment = {
  ...inherited,
  NO_COLOR: '1',
  DO_NOT_TRACK: '1',
  DENO_NO_UPDATE_CHECK: '1',
};

/** Runs a command in the scratch project, and rejects with its output if it fails. */
export function inConsumer(command, args, options) {
  return promisify(execFile)(command, args, { cwd: consumer, env: environment, ...options }).catch(
    (error) => {
      throw new Error(`${error.message}${error.stdout}`);
    },
  );
}

/** What a program that must not complain prints as JSON. */
export async function printedBy(command, args, options) {
  const { stdout, stderr } = await inConsumer(command, args, options);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

/**
 * What a page puts in its `<output>` as JSON, in a Playwright or a Puppeteer browser. The page must
 * log no warning, and no error unless it matches `expectedError`.
 */
export async function shownBy(browser, url, expectedError) {
  const page = await browser.newPage();
  const complaints = [];
  const crash = new Promise((_, reject) =>
    page.on('pageerror', (error) => expectedError?.test(error.message) || reject(error)),
  );
  page.on('console', (message) => {
    if (/warn|error/.test(message.type())) complaints.push(message.text());
  });
  try {
    await Promise.race([
      crash,
      page.goto(url).then(() => page.waitForSelector('output:not(:empty)')),
    ]);
    expect(complaints).toEqual([]);
    return JSON.parse(await page.$eval('output', (output) => output.textContent));
  } finally {
    await page.close();
  }
}

/** What `probe` must give. The bits are NumPy's and ml_dtypes'. */
export const PROBED = {
  float16: [0x3e00, 0x2e66, 0x7c00, 0x8001],
  bfloat16: [0x3fc0, 0x3dcd, 0x4780, 0xb380],
  decoded: [1.5, 0.0999755859375],
  sumBits: [0x3e00, 0x4100, 0x4300, 0x4480],
  sumValues: [1.5, 2.5, 3.5, 4.5],
  refusal: 'RangeError',
};

/** What `probeIo` must give. */
export const PROBED_IO = { npz: [0x3e00, 0x2e66], safetensors: [0x3e00, 0x2e66] };

export const PROBED_BOTH = { ...PROBED, ...PROBED_IO };

/** Checks the errors that `refusals` reports where the module cannot be compiled. */
export function expectClearRefusals([first, second]) {
  expect(first.name).toBe('Error');
  expect(first.message).toMatch(/demifloat.*WebAssembly/);
  expect(first.message).toMatch('SIMD');
  expect(first.message).toMatch('wasm-unsafe-eval');
  expect(second).toEqual(first);
}
