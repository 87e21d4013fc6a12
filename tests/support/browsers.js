import { chromium, firefox } from 'playwright-core';
import { findChromium, findFirefox } from '../../scripts/lib/toolchain.js';

/** The machine's own Chromium, headless, as a Playwright `Browser`. */
export function launchChromium({ args = [], ...options } = {}) {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-quic', ...args],
    ...options,
  });
}

/** The machine's own Firefox, which Playwright drives through WebDriver BiDi. */
export function launchFirefox(options = {}) {
  return firefox.launch({ channel: 'moz-firefox', executablePath: findFirefox(), ...options });
}
