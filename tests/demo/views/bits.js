import {
  accessibilityFindings,
  alertText,
  button,
  factsOf,
  field,
  followOwnLink,
  page,
  region,
  visit,
} from '../site.js';

const entry = () => field('Number or hex pattern');
const storedValues = () => field('Stored value').allInnerTexts();
const patterns = () => page.locator('.aside code').allInnerTexts();

describe('Bits', () => {
  test('shows a typed number in every format', async () => {
    await visit('bits?x=1');
    await entry().clear();
    await entry().pressSequentially('0.1');
    expect(await patterns()).toEqual(['0x2E66', '0x3DCD', '0x1D', '0x2E']);
    expect(await storedValues()).toEqual([
      '0.0999755859375',
      '0.10009765625',
      '0.1015625',
      '0.09375',
    ]);
    expect(await factsOf('float16')).toEqual({
      Error: '-2.44e-5 (0.024%)',
      Spacing: '6.1e-5',
      'Prints as': '0.1',
    });
    expect(await region('float16').textContent()).toContain('+(1 + 614/1024) × 2-4');
    expect(await page.locator('.chart').textContent()).toContain('your number');
    expect(await accessibilityFindings()).toEqual([]);

    await button('65520').click();
    expect(await storedValues()).toEqual(['Infinity', '65536', 'NaN', 'Infinity']);
    await entry().fill(String(2 ** -24));
    expect((await storedValues())[0]).toBe('5.9604644775390625e-8');
  });

  test('flips bits by mouse and keyboard, and its link keeps them', async () => {
    await visit('bits?x=1');
    await button('Bit 15, sign: 0', region('bfloat16')).click();
    expect(await entry().inputValue()).toBe('0xBF80');
    for (let step = 0; step < 9; step++) await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Space');
    await followOwnLink('0xBFC0');
    expect(await field('Read hex as').inputValue()).toBe('bfloat16');
    expect(await storedValues()).toEqual(['-1.5', '-1.5', '-1.5', '-1.5']);

    await region('float8_e5m2').getByRole('button', { name: 'next' }).click();
    expect((await storedValues())[3]).toBe('-1.25');
    await field('Read hex as').selectOption('float16');
    await entry().fill('0x7D01');
    expect((await patterns())[0]).toBe('0x7D01');
  });

  test('says what is wrong with an entry, as text', async () => {
    await visit('bits?x=0x3C00&as=float8_e5m2');
    expect(await alertText()).toContain('does not fit in the 8 bits of float8_e5m2');
    await entry().fill('1,5');
    expect(await alertText()).toContain('Use a point for decimals');
    await entry().fill('<b>x</b>');
    expect(await alertText()).toContain('“<b>x</b>” is not a number');
  });
});
