import { execFileSync } from 'node:child_process';
import {
  accessibilityFindings,
  alertText,
  button,
  cellsOf,
  field,
  followOwnLink,
  page,
  region,
  visit,
} from '../site.js';

const values = async () => (await cellsOf(region('Result'))).map((row) => row.join(' '));
const dtypeAndShape = () => region('Result').locator('code').allInnerTexts();

describe('Operators', () => {
  test('every preset shows what it promises', async () => {
    await visit('operators');
    expect(await dtypeAndShape()).toEqual(['float16', '[3, 4]']);
    for (const [preset, rows] of Object.entries({
      Overflow: ['10000 65024 Infinity Infinity'],
      'Sign of %': ['2 2 1 1', '-1 -1 -2 -2'],
      'Lost digits': ['2047 2048 2048 2052'],
      'Integers wrap': ['100 126 -128 -56'],
      Masks: ['-0.25 -0.125 0', '1 2 3'],
      Broadcasting: ['10.5 20.5 30.5 40.5', '20.5 40.5 60.5 80.5', '30.5 60.5 90.5 120.5'],
    })) {
      await button(preset).click();
      expect(await values()).toEqual(rows);
    }
    expect(await accessibilityFindings()).toEqual([]);
  });

  test('edits change the result, and the copied code gives the same', async () => {
    await visit('operators');
    await field('Dtype of a').selectOption('int64');
    await page.getByLabel('Values of a').fill('[9007199254740993, -1]');
    await page.getByLabel('Values of b').fill('2');
    await field('Expression').clear();
    await field('Expression').pressSequentially('abs(a) + b');
    await followOwnLink('%2B+b');
    expect(await values()).toEqual(['9007199254740995 3']);
    expect(await dtypeAndShape()).toEqual(['int64', '[2]']);

    await button('Copy').click();
    await button('Copied').waitFor();
    const code = await page.evaluate(() => navigator.clipboard.readText());
    const input = `${code}\nconsole.log(result.toArray().join(' '));`;
    const printed = execFileSync(process.execPath, ['--input-type=module'], { input });
    expect(String(printed).trim()).toBe('9007199254740995 3');

    await field('Dtype of a').selectOption('complex64');
    await page.getByLabel('Values of a').fill('[1+2i, -3j]');
    await field('Expression').fill('a * a');
    expect(await values()).toEqual(['-3+4i -9-0i']);
  });

  test('errors appear in place', async () => {
    await visit('operators');
    await field('Expression').fill('a + b @ c');
    expect(await page.locator('.marked').innerHTML()).toBe('a + b <mark>@</mark> c');
    await field('Expression').fill('a + b');
    await page.getByLabel('Values of a').fill('[1, 2, 3]');
    expect(await alertText()).toMatch(/\[3\] and \[4\]/);
    await page.getByLabel('Values of a').fill('[1, <i>]');
    expect(await alertText()).toBe('“<i>” is not a number.');
    expect(await page.getByLabel('Values of a').getAttribute('aria-invalid')).toBe('true');
  });
});
