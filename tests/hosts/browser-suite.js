import { serve } from '../support/server.js';
import { consumer, expectClearRefusals, PROBED, shownBy } from './support.js';

/** The tests that every browser must pass, on the one self-contained file and with no bundler. */
export function testBrowser(launch) {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());

  async function show(page, policy, expectedError) {
    const headers = policy ? { 'Content-Security-Policy': policy } : {};
    const server = await serve(consumer, { headers });
    return shownBy(browser, `${server.url}plain/${page}`, expectedError).finally(server.close);
  }

  describe.each([
    ['no policy', undefined],
    ["'wasm-unsafe-eval'", "script-src 'self' 'wasm-unsafe-eval'"],
  ])('under %s', (_, policy) => {
    test('a module script works', async () => {
      expect(await show('script.html', policy)).toEqual(PROBED);
    });

    test('a Web Worker works', async () => {
      expect(await show('worker.html', policy)).toEqual(PROBED);
    });
  });

  test('a policy that forbids compiling gives one clear error', async () => {
    const firefoxReport = /^Content-Security-Policy:/;
    expectClearRefusals(await show('refusals.html', "script-src 'self'", firefoxReport));
  });
}
