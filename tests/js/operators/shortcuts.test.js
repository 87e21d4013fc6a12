// Cases that take a shorter way than their neighbours, against plain arithmetic.
import { all, any, concat, fromBuffer, full, remainder, tensor } from 'demifloat';
import { expectValues } from '../support/checks.js';
import { NARROW } from '../support/dtypes.js';
import { everyPattern, make, mapped, range, valuesOf } from '../support/elements.js';
import { FORMATS, nearest } from '../support/rounding.js';

/** JavaScript's `%` is exact, and takes the dividend's sign. */
function flooredRemainder(a, b) {
  const rest = a % b;
  if (rest === 0) return b < 0 ? -0 : 0;
  return rest < 0 !== b < 0 ? Math.fround(rest + b) : rest;
}

test.each(NARROW)('the remainder of every %s by divisors of all sizes', (dtype) => {
  const { values, largest } = FORMATS[dtype];
  const x = fromBuffer(everyPattern(dtype), dtype);
  for (const pattern of [1, 7, (largest >> 1) - 3, (largest >> 1) + 5, largest]) {
    for (const divisor of [values[pattern], -values[pattern]]) {
      expectValues(
        valuesOf(remainder(x, make(dtype, [divisor]))),
        mapped(values, (value) => nearest(flooredRemainder(value, divisor), dtype)),
        (i) => `${values[i]} % ${divisor}`,
      );
    }
  }
});

test.each([0, 20_000, 99_999])(
  'any and all find one exception at %i, and only in its row',
  (at) => {
    for (const [reduce, usual] of [
      [any, false],
      [all, true],
    ]) {
      const x = full([3, 100_000], +usual, 'float16');
      expect(reduce(x)).toBe(usual);
      x.bits[100_000 + at] = usual ? 0 : 1;
      expect([reduce(x), reduce(x, { axis: 1 }).toArray()]).toEqual([
        !usual,
        [usual, !usual, usual],
      ]);
    }
  },
);

test.each([ArrayBuffer, SharedArrayBuffer])('a long copy within one %p may overlap', (Memory) => {
  const length = 200_000;
  for (const [to, from] of [
    [0, 3],
    [3, 0],
  ]) {
    const words = new Int32Array(new Memory(4 * (length + 3)));
    words.set(range(length + 3));
    const expected = words.slice().copyWithin(to, from, from + length);
    tensor(words.subarray(to, to + length)).assign(words.subarray(from, from + length));
    expectValues(words, expected);
  }
});

test('long parts are joined from where their views start', () => {
  const words = Int32Array.from(range(30_000));
  const joined = concat([tensor(words).slice([20_000]), words.subarray(5, 10_000)]);
  expectValues(joined.data, [...words.subarray(20_000), ...words.subarray(5, 10_000)]);
});
