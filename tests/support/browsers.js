import { chromium } from 'playwright-core';
import { findChromium, findFirefox } from '../../scripts/lib/toolchain.js';

/** The machine's own Chromium, headless, as a Playwright `Browser`. */
export function launchChromium({ args = [], ...options } = {}) {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-quic', ...args],
    ...options,
  });
}

/** The machine's own Firefox, as a Puppeteer `Browser`: Playwright drives only its own build. */
export async function launchFirefox(options = {}) {
  const { launch } = await import('puppeteer-core');
  return launch({ browser: 'firefox', executablePath: findFirefox(), ...options });
}
