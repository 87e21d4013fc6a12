import { explain, format, fromBits, roundTo, toBits } from 'demifloat';
import { expectValues, testErrors, testResults } from '../support/checks.js';
import { NARROW } from '../support/dtypes.js';
import { everyPattern, mapped, range } from '../support/elements.js';
import { boundaries, FORMATS, nearestBits } from '../support/rounding.js';

const toNumber = Number;

/** Tries the two decimals around the value at each length, the nearer or even one first. */
function shortestDecimal(bits, dtype) {
  const [mantissa, exponent] = FORMATS[dtype].values[bits].toExponential(100).split('e');
  const digits = mantissa.replace('.', '');
  for (let length = 1; ; length++) {
    const [below, rest] = [+digits.slice(0, length), digits.slice(length)];
    const half = '5'.padEnd(rest.length, '0');
    const up = rest > half || (rest === half && below % 2 === 1);
    const found = (up ? [below + 1, below] : [below, below + 1])
      .map((candidate) => toNumber(`${candidate}e${exponent - length + 1}`))
      .find((decimal) => nearestBits(decimal, dtype) === bits);
    if (found) return `${found}`;
  }
}

describe.each(NARROW)('%s', (dtype) => {
  const { values, largest, sign, nan, mantissaBits, hasInfinity } = FORMATS[dtype];
  const positive = range(largest + 1).slice(1);

  test('fromBits reads every pattern', () => {
    expectValues(
      mapped(everyPattern(dtype), (bits) => fromBits(bits, dtype)),
      values,
    );
  });

  test.each([false, true])('toBits and roundTo at every boundary, saturate: %s', (saturate) => {
    const points = [...boundaries(dtype, Float64Array), Infinity, -Infinity, 1e300];
    const bits = mapped(points, (x) => nearestBits(x, dtype, saturate));
    const options = saturate ? { saturate } : undefined;
    expectValues(
      mapped(points, (x) => toBits(x, dtype, options)),
      bits,
      (i) => points[i],
    );
    expectValues(
      mapped(points, (x) => roundTo(x, dtype, options)),
      mapped(bits, (b) => values[b]),
    );
    expect([toBits(NaN, dtype, options), roundTo(NaN, dtype, options)]).toEqual([nan, NaN]);
  });

  test('format gives the shortest, nearest decimal of every value', () => {
    const expected = positive.map((bits) => shortestDecimal(bits, dtype));
    expectValues(
      positive.map((bits) => format(values[bits], dtype)),
      expected,
    );
    expectValues(
      positive.map((bits) => format(-values[bits], dtype)),
      expected.map((text) => `-${text}`),
    );
  });

  test('explain takes every value apart', () => {
    const fields = [
      'bits',
      'sign',
      'exponent',
      'mantissa',
      'kind',
      'value',
      'error',
      'ulp',
      'previous',
      'next',
    ];
    for (const bits of positive.slice(0, -1)) {
      const [exponent, mantissa] = [bits >> mantissaBits, bits % 2 ** mantissaBits];
      const [lower, value, upper] = values.subarray(bits - 1, bits + 2);
      const common = [exponent, mantissa, exponent ? 'normal' : 'subnormal'];
      const actual = [value, -value]
        .map((x) => explain(x, dtype))
        .flatMap((parts) => fields.map((field) => parts[field]));
      expectValues(
        actual,
        [
          ...[bits, 0, ...common, value, 0, upper - value, lower, upper],
          ...[bits + sign, 1, ...common, -value, 0, upper - value, -upper, -lower],
        ],
        `pattern ${bits}`,
      );
    }
  });

  test('explain knows zero, overflow and NaN', () => {
    const tiny = values[1];
    const zero = { kind: 'zero', ulp: tiny, previous: -tiny, next: tiny };
    expect(explain(0, dtype)).toMatchObject({ ...zero, bits: 0, sign: 0, value: 0 });
    expect(explain(-1e-60, dtype)).toMatchObject({ ...zero, bits: sign, value: -0, error: 1e-60 });
    expect(explain(1e60, dtype)).toMatchObject({
      bits: largest + 1,
      kind: hasInfinity ? 'infinite' : 'nan',
    });
    expect(explain(NaN, dtype)).toMatchObject({ bits: nan, kind: 'nan', value: NaN });
  });
});

testResults([
  [() => [toBits(1.5), fromBits(0x3e00), roundTo(0.1)], [0x3e00, 1.5, 0.0999755859375]],
  [() => toBits(1e6, undefined, { saturate: true }), 0x7bff],
  [() => [0.1, 0.15625, 65504, 2 ** -24].map((x) => format(x)), ['0.1', '0.1562', '65500', '6e-8']],
  [
    () => [-0, 0, NaN, 1e6, -Infinity].map((x) => format(x)),
    ['-0', '0', 'NaN', 'Infinity', '-Infinity'],
  ],
  [() => explain(65504).next, Infinity],
  [
    () => explain(0.1),
    {
      bits: 0x2e66,
      sign: 0,
      exponent: 11,
      mantissa: 0x266,
      kind: 'normal',
      value: 1638 / 16384,
      error: 1638 / 16384 - 0.1,
      ulp: 1 / 16384,
      previous: 1637 / 16384,
      next: 1639 / 16384,
    },
  ],
]);

testErrors('TypeError', [
  [() => toBits('1.5'), 'toBits'],
  [() => toBits(), 'toBits'],
  [() => toBits([1.5]), 'toBits'],
  [() => toBits(1, 'float32'), 'toBits', 'float32'],
  [() => roundTo(null), 'roundTo'],
  [() => roundTo(1, 'fp16'), 'roundTo', 'fp16', 'float16'],
  [() => roundTo(1, { saturate: true }), 'roundTo'],
  [() => fromBits('0x3c00'), 'fromBits'],
  [() => format('1'), 'format'],
  [() => explain('1'), 'explain'],
  [() => explain(1, 'int8'), 'explain', 'int8'],
]);

testErrors('RangeError', [
  [() => fromBits(65536), 'fromBits', '65536'],
  [() => fromBits(-1), 'fromBits', '-1'],
  [() => fromBits(1.5), 'fromBits', '1.5'],
  [() => fromBits(NaN), 'fromBits'],
  [() => fromBits(2 ** 32 + 1), 'fromBits'],
  [() => fromBits(256, 'float8_e5m2'), 'fromBits', '256'],
]);
