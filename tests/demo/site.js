import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import axe from 'axe-core';
import { launchChromium } from '../support/browsers.js';
import { serve } from '../support/server.js';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const subPath = 'some/where/';
const patienceMs = 20_000;

let folder;
let server;
let browser;
let context;
let complaints;

/** The page under test, which `visit` loads. */
export let page;

/** Builds the site into a sub-path and serves it under the policy that it must satisfy. */
export async function startSite() {
  folder = await mkdtemp(join(tmpdir(), 'demifloat-demo-'));
  const vite = fromRoot('node_modules/vite/bin/vite.js');
  const build = [vite, 'build', fromRoot('web-demo'), '--outDir', join(folder, subPath)];
  const env = { ...process.env, NODE_ENV: 'production' };
  await promisify(execFile)(process.execPath, build, { env });
  const headers = { 'Content-Security-Policy': "script-src 'self' 'wasm-unsafe-eval'" };
  [server, browser] = await Promise.all([serve(folder, { headers }), launchChromium()]);
  context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
  context.setDefaultTimeout(patienceMs);
}

export async function stopSite() {
  await browser?.close();
  await server?.close();
  await rm(folder, { recursive: true, force: true });
}

export async function openPage() {
  page = await context.newPage();
  complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('request', (request) => {
    const url = request.url().replace(/^blob:/, '');
    if (!url.startsWith(server.url)) complaints.push(`request to ${url}`);
  });
}

/** Closes the page, and returns its console errors and its requests to other hosts. */
export async function closePage() {
  await page.close();
  return complaints;
}

export async function visit(fragment) {
  await page.goto(`${server.url}${subPath}#${fragment}`);
  await page.locator('h1').waitFor();
}

/** Loads the page afresh from its own address, once that holds `expected`. */
export async function followOwnLink(expected) {
  await page.waitForURL((url) => url.hash.includes(expected));
  await page.reload();
}

export const field = (label) => page.getByLabel(label, { exact: true });
export const button = (name, within = page) => within.getByRole('button', { name, exact: true });
export const region = (name) => page.getByRole('region', { name, exact: true });
export const alertText = () => page.getByRole('alert').first().innerText();

/** The terms and values that a format's card lists. */
export async function factsOf(format) {
  const rows = region(format).locator('dl > div');
  await rows.first().waitFor();
  const pairs = await rows.evaluateAll((divs) =>
    divs.map((div) => [...div.children].map((child) => child.textContent)),
  );
  return Object.fromEntries(pairs);
}

export function cellsOf(within) {
  return within
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

export async function download(trigger) {
  const [file] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

/** Serious axe-core findings and sideways scrolling, on a light desktop and on a dark phone. */
export async function accessibilityFindings() {
  await page.evaluate(axe.source);
  const findings = [];
  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
    for (const { id, impact, nodes } of violations) {
      if (['serious', 'critical'].includes(impact)) findings.push(`${id}: ${nodes[0].html}`);
    }
    const pageWidth = await page.evaluate(() => document.documentElement.scrollWidth);
    if (pageWidth > width) findings.push(`${pageWidth} px wide in a window of ${width}`);
  }
  return findings;
}
