import { readNpy, readSafetensors } from 'demifloat/io';
import {
  accessibilityFindings,
  alertText,
  button,
  download,
  factsOf,
  field,
  followOwnLink,
  page,
  region,
  visit,
} from '../site.js';

const status = () => page.getByRole('status').innerText();
const verdicts = () => page.locator('.outcome').allInnerTexts();

describe('Your data, pasted', () => {
  test('reports what each format loses, and downloads the converted values', async () => {
    await visit('data');
    expect(await status()).toContain('Read 2,000 numbers');
    await button('Gradients').click();
    expect((await verdicts())[0]).toContain('lost to zero');
    expect(await accessibilityFindings()).toEqual([]);

    await page.getByLabel('Numbers').fill('1.5; 2049\n70000; 1e-9');
    await followOwnLink('70000');
    expect(await factsOf('float16')).toEqual({
      Overflowed: '1',
      'Flushed to zero': '1',
      Subnormal: '0',
      NaN: '0',
      'Largest error': '1',
      'Largest relative': '100%',
      'RMS error': '0.577',
      Saves: '24 B',
    });
    expect(await verdicts()).toEqual(['1 too large', 'Within 0.32%', '2 too large', '1 too large']);
    await page.getByRole('img', { name: 'between 9.31e-10 and 131000' }).waitFor();

    const clamped = await download(button('Download, clamped to ±65504'));
    expect(clamped.name).toBe('numbers.float16.npy');
    expect(readNpy(clamped.bytes).shape).toEqual([2, 2]);
    expect([...readNpy(clamped.bytes).bits]).toEqual([0x3e00, 0x6800, 0x7bff, 0]);

    await field('.safetensors').check();
    const { bytes } = await download(button('Download', region('bfloat16')));
    const [saved] = readSafetensors(bytes).tensors.values();
    expect([...saved.bits]).toEqual([0x3fc0, 0x4500, 0x4789, 0x3089]);
  });

  test('asks about decimal commas, and reports nothing until told', async () => {
    await visit('data');
    await page.getByLabel('Numbers').fill('1,5; 2,25');
    await page.getByText('This text is ambiguous').waitFor();
    expect(await verdicts()).toEqual([]);
    await page.getByLabel('Commas are decimal marks').check();
    await followOwnLink('reading=decimal');
    expect(await status()).toBe('Read 2 numbers: 1.5  2.25');

    await page.getByLabel('Numbers', { exact: true }).fill('1\n<b>2</b>');
    expect(await alertText()).toContain('Line 2: “<b>2</b>” is not a number');
  });
});
