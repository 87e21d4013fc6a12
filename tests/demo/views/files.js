import { tensor } from 'demifloat';
import { readNpz, readSafetensors, writeNpy, writeNpz, writeSafetensors } from 'demifloat/io';
import {
  accessibilityFindings,
  alertText,
  button,
  cellsOf,
  download,
  factsOf,
  page,
  region,
  visit,
} from '../site.js';

function choose(name, bytes) {
  const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) };
  return page.getByLabel('Choose a file').setInputFiles(file);
}

async function drop(name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(content)], fileName));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.dispatchEvent('h1', 'drop', { dataTransfer });
}

describe('Your data, from a file', () => {
  test('reports on each tensor of a .safetensors file and converts it', async () => {
    // Long enough to be read in several pieces, with one error of 1 among 10^6 values.
    const long = new Float32Array(1_000_000 - 2).fill(0.5);
    long[long.length - 1] = 2049;
    const tensors = { long, '<b>tiny</b>': new Float32Array([1e-9, 1]), ids: new Int32Array([7]) };
    await visit('data');
    await Promise.all([
      page.getByRole('progressbar').waitFor(),
      choose('model.safetensors', writeSafetensors(tensors, { origin: 'test' })),
    ]);
    expect(await factsOf('float16')).toMatchObject({
      'Flushed to zero': '1',
      'RMS error': '0.001',
      Saves: '1.9 MiB',
    });
    expect((await cellsOf(region('Tensors'))).map((row) => row.slice(0, 4))).toEqual([
      ['long', 'float32', '[999998]', 'Within 0.049%'],
      ['<b>tiny</b>', 'float32', '[2]', '1 lost to zero'],
      ['ids', 'int32', '[1]', 'Kept'],
    ]);
    await button('<b>tiny</b>').click();
    expect(await factsOf('float16')).toMatchObject({ 'Largest error': '1e-9', Saves: '4 B' });

    const { name, bytes } = await download(button('Download', region('float16')));
    const converted = readSafetensors(bytes);
    expect(name).toBe('model.float16.safetensors');
    expect(converted.metadata).toEqual({ origin: 'test' });
    expect([...converted.tensors.get('long').bits.subarray(-2)]).toEqual([0x3800, 0x6800]);
    expect(converted.tensors.get('ids').dtype).toBe('int32');
    expect(await accessibilityFindings()).toEqual([]);
  });

  test('takes a dropped .npz, asks for an opaque .npy’s dtype, and reads a .csv', async () => {
    await visit('data');
    await drop('pair.npz', writeNpz({ x: new Float64Array([1, -2]) }, { compress: true }));
    await region('Tensors').waitFor();
    const { bytes } = await download(button('Download', region('float16')));
    expect([...readNpz(bytes).get('x').bits]).toEqual([0x3c00, 0xc000]);

    await choose('opaque.npy', writeNpy(tensor([1, 2 ** 20], 'bfloat16')));
    await button('bfloat16').click();
    expect(await factsOf('float16')).toMatchObject({ Overflowed: '1' });

    await choose('table.csv', 'depth\r\n1.5\r\n2.5\r\n');
    expect(await page.getByRole('status').innerText()).toContain('Read 2 numbers: 1.5  2.5');
  });

  test('names what is wrong with a damaged file, and keeps the pasted numbers', async () => {
    await visit('data?text=1+2+3');
    await choose('model.safetensors', '<!doctype html><html><body>Sign in</body></html>');
    expect(await alertText()).toMatch(/HTML/);
    await button('Close file').click();
    expect(await page.getByLabel('Numbers').inputValue()).toBe('1 2 3');
  });
});
