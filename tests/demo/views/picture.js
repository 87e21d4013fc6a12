import {
  accessibilityFindings,
  button,
  cellsOf,
  factsOf,
  field,
  followOwnLink,
  page,
  visit,
} from '../site.js';

/** Each channel of the chosen pixel as [source, read back from the texture]. */
async function channels() {
  return (await cellsOf(page)).map(([, ...values]) => values.map(Number));
}

function shownPixel(label, x, y) {
  const read = (canvas, at) => [...canvas.getContext('2d').getImageData(...at, 1, 1).data];
  return page.getByLabel(label).evaluate(read, [x, y]);
}

async function expectFloat16Pixel(x, y, exposure) {
  await page.getByText(`Pixel ${x}, ${y}`).waitFor();
  const shown = await shownPixel('from the half-float texture', x, y);
  for (const [index, [source, stored]] of (await channels()).entries()) {
    const native = await page.evaluate((value) => Math.f16round(value), source);
    expect(stored).toBe(Number(native.toPrecision(7)));
    expect(stored).not.toBe(source);
    const light = stored * 2 ** exposure;
    expect(Math.abs(shown[index] - 255 * (light / (1 + light)) ** (1 / 2.2))).toBeLessThan(1.5);
  }
}

test('Picture: the texture holds float16 pixels, which the exposure scales', async () => {
  await visit('picture?x=490&y=180&ev=-13');
  await expectFloat16Pixel(490, 180, -13);
  expect((await channels())[0][1]).toBeGreaterThan(20_000);
  const brightness = async (label) => (await shownPixel(label, 490, 180))[0];
  expect(await brightness('The scene in float8_e4m3fn')).toBeLessThan(80);
  await field('Compare with').selectOption('bfloat16');
  expect(await brightness('Its right half in bfloat16')).toBeGreaterThan(200);
  expect(await brightness('Error map of float8_e4m3fn')).toBeGreaterThan(240);
  expect(await brightness('Error map of float16')).toBeLessThan(90);
  expect(await factsOf('float16')).toMatchObject({ Clamped: '0', 'Flushed to zero': '0' });

  const stage = page.getByRole('button', { name: 'A sunset' });
  const { width, height } = await stage.boundingBox();
  await stage.click({ position: { x: width / 8, y: (height * 15) / 16 } });
  await page.keyboard.press('ArrowRight');
  await button('Shadows').click();
  await page.getByRole('slider').press('ArrowLeft');
  await followOwnLink('ev=8.5');
  const [x, y] = (await page.locator('caption').innerText()).match(/\d+/g).map(Number);
  expect(Math.hypot(x - 108, y - 450)).toBeLessThan(2);
  await expectFloat16Pixel(x, y, 8.5);
  expect(await accessibilityFindings()).toEqual([]);
});
