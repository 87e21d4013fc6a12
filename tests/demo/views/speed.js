import { accessibilityFindings, alertText, button, field, page, region, visit } from '../site.js';

describe('Speed', () => {
  test('races in a worker, with progress, and both sides agree', async () => {
    await visit('speed');
    await button('Cancel').click();
    expect(await page.getByRole('progressbar').count()).toBe(0);

    await Promise.all([page.waitForEvent('worker'), field('65,536').check()]);
    await page.waitForFunction(() => document.querySelector('progress')?.value > 0);
    await region('Results').waitFor();
    const heats = await page.getByRole('listitem').allTextContents();
    expect(heats).toHaveLength(8);
    for (const heat of heats) {
      expect(heat).toMatch(/demifloat[\d.]+ nsnative[\d.]+ ns[\d.]+× \w+ersame results$/);
    }
    expect(await accessibilityFindings()).toEqual([]);
  });

  test('says so where the browser has no Float16Array', async () => {
    await page.addInitScript(() => delete globalThis.Float16Array);
    await visit('speed');
    expect(await alertText()).toContain('no native Float16Array');
  });
});
