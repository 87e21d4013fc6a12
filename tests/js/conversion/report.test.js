import { roundingReport } from 'demifloat';
import { expectValues, testErrors, within } from '../support/checks.js';
import { FLOATS } from '../support/dtypes.js';
import { f32, mapped } from '../support/elements.js';
import { FORMATS, nearest } from '../support/rounding.js';
import { scatter } from '../support/samples.js';

const { abs, max, sqrt } = Math;
const { isFinite: finite, isNaN: notANumber } = Number;

function expectedReport(values, dtype, saturate) {
  const format = FORMATS[dtype];
  const smallestNormal =
    format?.grid[2 ** format.mantissaBits] ?? 2 ** (dtype === 'float32' ? -126 : -1022);
  const pairs = mapped(values, (x) => ({ x, y: nearest(x, dtype, saturate) }));
  const kept = pairs.filter(({ x, y }) => finite(x) && finite(y));
  const largest = (errors) => errors.reduce((a, b) => max(a, b), 0);
  const count = (holds) => pairs.filter(holds).length;
  return {
    count: values.length,
    maxAbsError: largest(kept.map(({ x, y }) => abs(y - x))),
    maxRelError: largest(kept.map(({ x, y }) => (x === 0 ? 0 : abs((y - x) / x)))),
    rmsError: sqrt(kept.reduce((total, { x, y }) => total + (y - x) ** 2, 0) / kept.length),
    overflowed: count(({ x }) => finite(x) && !finite(nearest(x, dtype))),
    flushedToZero: count(({ x, y }) => x !== 0 && y === 0),
    subnormal: count(({ y }) => y !== 0 && abs(y) < smallestNormal),
    nan: count(({ x }) => notANumber(x)),
  };
}

describe.each(FLOATS)('to %s', (dtype) => {
  const noise = scatter(20011, 5);
  const samples = {
    'ordinary float32': new Float32Array(mapped(noise, (n) => 1 + n / 2 ** 28)),
    'any float32': Float32Array.of(...new Float32Array(noise.buffer), 0, -0, Infinity),
    float64: new Float64Array(mapped(noise, (n) => (n - 2 ** 31) * 1.1 ** ((n % 2400) - 1400))),
    int32: new Int32Array(noise.buffer).map((n, i) => n >> (i % 32)),
  };

  test.each(Object.keys(samples))('reports on %s', (name) => {
    for (const saturate of [false, true]) {
      const report = roundingReport(samples[name], dtype, { saturate });
      const expected = expectedReport(samples[name], dtype, saturate);
      const fields = Object.keys(expected);
      const label = (i) => `${fields[i]}, saturate: ${saturate}`;
      expectValues(
        fields.map((field) => report[field]),
        Object.values(expected),
        label,
        within(1e-12),
      );
    }
  });
});

test('counts each kind of loss, for float16 by default', () => {
  expect(roundingReport([2049, 1e5, Infinity, 2 ** -26, 2 ** -20, NaN, 0])).toEqual({
    count: 7,
    maxAbsError: 1,
    maxRelError: 1,
    rmsError: expect.closeTo(0.5, 12),
    overflowed: 1,
    flushedToZero: 1,
    subnormal: 1,
    nan: 1,
  });
});

test('reports nothing lost from no values', () => {
  expect(Object.values(roundingReport([]))).toEqual([0, 0, 0, 0, 0, 0, 0, 0]);
});

test('sees what a 64-bit integer loses', () => {
  expect(roundingReport([2n ** 60n + 1n], 'float64').maxAbsError).toBe(1);
});

test('looks only at the elements of a view', () => {
  const view = f32([2049, NaN, 1, NaN], [2, 2]).select(1, 0);
  expect(roundingReport(view)).toMatchObject({ count: 2, maxAbsError: 1, nan: 0 });
});

testErrors('TypeError', [
  [() => roundingReport([1], 'int8'), 'roundingReport', 'int8'],
  [() => roundingReport([1], 'complex64'), 'roundingReport', 'complex64'],
  [() => roundingReport([{ re: 1, im: 1 }]), 'roundingReport', 'real'],
]);
