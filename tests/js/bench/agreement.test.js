import { f16round } from '@petamoriken/float16';
import { difference, sample } from '../../../bench/agreement.js';
import { minifloat } from '../../../bench/data/minifloat.js';

const float32 = (...values) => sample({ dtype: 'float32', storage: Float32Array.from(values) });

describe("the benchmark's check of results", () => {
  test('accepts equal values and a difference in the last place', () => {
    const expected = float32(1, NaN, Infinity);
    expect(difference(float32(1 + 2 ** -23, NaN, Infinity), expected)).toBeUndefined();
  });

  test.each([
    ['a wrong value', float32(1, 2.5), '2.5 for 2'],
    ['a NaN', float32(1, NaN), 'NaN for 2'],
    ['a wrong length', float32(1), '1 values for 2'],
  ])('names %s', (_, actual, message) => {
    expect(difference(actual, float32(1, 2), 1e-3)).toBe(message);
  });

  test('names a lost NaN', () => {
    expect(difference(float32(0), float32(NaN))).toBe('0 for NaN');
  });
});

test("the plain loops' float16 codec rounds as @petamoriken/float16 does", () => {
  const { values, encode } = minifloat(5, 10);
  const inputs = [1, 1 + 2 ** -11, 1.0007, 1.5].flatMap((factor) =>
    Array.from(values, (x) => Math.fround(x * factor)),
  );
  expect(inputs.filter((x) => !Object.is(values[encode(x)], f16round(x)))).toEqual([]);
});
