import { readFileSync } from 'node:fs';
import {
  accessibilityFindings,
  button,
  field,
  followOwnLink,
  page,
  region,
  visit,
} from '../site.js';

const numpy = JSON.parse(readFileSync(new URL('../../fixtures/promotion.json', import.meta.url)));
const pairs = numpy.dtypes.flatMap((from) => numpy.dtypes.map((to, column) => [from, to, column]));

const cells = () => page.locator('table button');
const labels = () => cells().evaluateAll((all) => all.map((cell) => cell.ariaLabel.split(', ')[0]));
const reason = () => region('Why').locator('[aria-live]').textContent();

describe('Promotion', () => {
  test('the grids agree with NumPy', async () => {
    await visit('promotion');
    expect(await cells().count()).toBe(17 * 17);
    const results = pairs.map(([a, b, column]) => `${a} with ${b}: ${numpy.resultType[a][column]}`);
    expect(await labels()).toEqual(expect.arrayContaining(results));
    expect(await accessibilityFindings()).toEqual([]);

    await field('Can cast').check();
    for (const [mode, allowed] of Object.entries(numpy.canCast)) {
      await field(mode).check();
      const casts = pairs.map(
        ([from, to]) => `${from} to ${to}: ${allowed[from].includes(to) ? 'allowed' : 'refused'}`,
      );
      expect(await labels()).toEqual(expect.arrayContaining(casts));
    }
  });

  test('a chosen cell says why', async () => {
    await visit('promotion');
    await button('bfloat16 with float16: float32, f32').click();
    expect(await reason()).toContain('Casting float16 to bfloat16257 becomes 256');
    await field('Can cast').check();
    await button('int8 to float16: allowed').click();
    expect(await reason()).toContain('Every int8 value is exact in float16');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('ArrowDown');
    await followOwnLink('from=int16');
    expect(await reason()).toMatch(/^refused.*2049 becomes 2048/);
  });

  test('a lost value is shown for every unsafe cast, and for no safe one but 64-bit integers', async () => {
    await visit('promotion?grid=cast');
    const surprises = await cells().evaluateAll(async (all) => {
      const found = [];
      for (const cell of all) {
        cell.click();
        await Promise.resolve();
        const showsLoss = document.querySelector('.loss') !== null;
        if (showsLoss !== cell.ariaLabel.endsWith('refused')) found.push(cell.ariaLabel);
      }
      return found;
    });
    expect(surprises).toEqual([
      'uint64 to float64: allowed',
      'uint64 to complex128: allowed',
      'int64 to float64: allowed',
      'int64 to complex128: allowed',
    ]);
  });
});
