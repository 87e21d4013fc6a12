import { clip, fromBuffer, maximum, minimum, pow, resultType, where } from 'demifloat';
import {
  expectTensor,
  expectValues,
  same,
  testErrors,
  testResults,
  within,
} from '../support/checks.js';
import { ALL, FLOATS, INTEGERS, NARROW, REAL } from '../support/dtypes.js';
import {
  bool,
  c64,
  complex,
  f16,
  f32,
  i8,
  i32,
  i64,
  make,
  mapped,
  u8,
  u64,
} from '../support/elements.js';
import { cast } from '../support/model.js';
import { nearest } from '../support/rounding.js';
import { readFixture, scatter, unpack } from '../support/samples.js';

const { edges } = readFixture('operators.json.gz');
const edgesOf = (dtype) => unpack(edges[dtype]).values;

/** Compares `apply` on every pair of values with `rule` on the promoted pair. */
function expectTable(
  apply,
  rule,
  [left, right],
  [rows, columns] = [left, right].map(edgesOf),
  agree = same,
) {
  const dtype = resultType(left, right);
  const pairs = rows.flatMap((a) => columns.map((b) => [cast(a, dtype), cast(b, dtype)]));
  const expected = {
    dtype,
    shape: [rows.length, columns.length],
    values: pairs.map(([a, b]) => cast(rule(a, b), dtype)),
  };
  expectTensor(
    apply(make(left, rows, [rows.length, 1]), make(right, columns)),
    expected,
    (i) => `${right}: ${pairs[i]}`,
    agree,
  );
}

function ordered(a, b) {
  if (typeof a === 'number') return [Math.min(a, b), Math.max(a, b)];
  return a < b ? [a, b] : [b, a];
}

test.each(REAL)(
  'minimum and maximum of %s and every dtype propagate NaN and order zeros',
  (left) => {
    for (const right of REAL) {
      expectTable(minimum, (a, b) => ordered(a, b)[0], [left, right]);
      expectTable(maximum, (a, b) => ordered(a, b)[1], [left, right]);
    }
  },
);

test.each(ALL)('where chooses between %s and every dtype, by any kind of condition', (left) => {
  for (const right of ALL) {
    expectTable(
      (a, b) => where(f32([NaN]), a, b),
      (a) => a,
      [left, right],
    );
    expectTable(
      (a, b) => where(false, a, b),
      (_, b) => b,
      [left, right],
    );
    const truths = edgesOf(right).map((value) => cast(cast(value, 'bool'), left));
    expectValues(
      where(make(right, edgesOf(right)), make(left, [1]), false).toArray(),
      truths,
      right,
    );
  }
});

describe('pow', () => {
  /** C differs from JavaScript where the base is 1, or is -1 under an infinite exponent. */
  const powInC = (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b);

  test.each(FLOATS)('of %s follows C', (dtype) => {
    const values = [...edgesOf(dtype), -1, 0.5, -0.5, 2, -2];
    const close = NARROW.includes(dtype) ? same : within(dtype === 'float32' ? 2 ** -22 : 2 ** -51);
    const rule = (a, b) => (dtype === 'float64' ? powInC(a, b) : Math.fround(powInC(a, b)));
    expectTable(pow, rule, [dtype, dtype], [values, values], (a, b) =>
      (b === 0 ? same : close)(a, b),
    );
  });

  test('of float32 is within 2 ulp up to the ends of the range', () => {
    const bases = new Float32Array(
      mapped(scatter(20000, 19), (n, i) => 2 ** ((n / 2 ** 31 - 1) * [0.01, 1, 60][i % 3])),
    );
    const exponents = new Float32Array(
      mapped(scatter(20000, 20), (n, i) => ((n / 2 ** 31 - 1) * 120) / Math.log2(bases[i])),
    );
    const exact = mapped(bases, (base, i) => powInC(base, exponents[i]));
    const close = (a, b) => Math.abs(a - b) <= 2 ** (Math.floor(Math.log2(b)) - 22);
    expectValues(pow(bases, exponents).data, exact, (i) => `${bases[i]} ** ${exponents[i]}`, close);
  });

  test.each(INTEGERS)('of %s wraps', (dtype) => {
    expectTable(
      pow,
      (a, b) => BigInt(a) ** BigInt(b),
      [dtype, dtype],
      [edgesOf(dtype), [0, 1, 2, 7, 64, 127]],
    );
  });
});

testResults([
  [() => pow(f16([3, -3]), 2), 'float16', [9, 9]],
  [() => pow(f32([-0, -Infinity, 4]), 0.5), 'float32', [0, Infinity, 2]],
  [() => pow(2, i32([10])), 'int32', [1024]],
  [() => pow(i32([4]), -0.5), 'float64', [0.5]],
  [() => pow(i64([-1n]), 2n ** 63n - 1n), 'int64', [-1n]],
  [() => maximum(f16([-0, NaN]), 0), 'float16', [0, NaN]],
  [() => minimum(f16([1, Infinity]), 70000), 'float16', [1, Infinity]],
  [() => maximum(u8([1]), 1.5), 'float64', [1.5]],
  [() => clip(f16([-1, -0, 0.5, 2, NaN]), 0, 1), 'float16', [0, 0, 0.5, 1, NaN]],
  [() => clip(f16([1]), NaN, 2), 'float16', [NaN]],
  [() => clip(f16([1, 5]), 3, 2), 'float16', [2, 2]],
  [() => clip(f16([1]), 0, 0.1), 'float16', [nearest(0.1, 'float16')]],
  [() => clip(u8([0, 255]), -5, 300), 'uint8', [0, 255]],
  [() => clip(i8([-128, 127]), -1000, 5), 'int8', [-128, 5]],
  [() => clip(u64([5n]), -1, 2n ** 70n), 'uint64', [5n]],
  [() => clip(u8([0, 255]), 0.5, Infinity), 'float64', [0.5, 255]],
  [
    () => clip(u8([0, 9]), i8([1, 2], [2, 1]), f16([5])),
    'float16',
    [
      [1, 5],
      [2, 5],
    ],
  ],
  [() => where(bool([1, 0]), f16([1, 2]), 0.5), 'float16', [1, 0.5]],
  [() => where(bool([1, 0]), 1, 2), 'float64', [1, 2]],
  [() => where([1e-300, -0], i8([1]), 2), 'int8', [1, 2]],
  [() => where(fromBuffer(Uint8Array.of(2, 128, 0), 'bool'), f32([1]), 2), 'float32', [1, 1, 2]],
  [
    () => bool([1, 0], [2, 1]).where(f16([1, 2]), complex(0, 1)),
    'complex64',
    [
      [complex(1), complex(2)],
      [complex(0, 1), complex(0, 1)],
    ],
  ],
  [() => where(f32([1e-30]), f32([1]), 2, { dtype: 'float16' }), 'float16', [1]],
]);

testErrors('TypeError', [
  [() => minimum(c64([1]), 1), 'minimum', 'complex'],
  [() => clip(c64([1]), 0, 1), 'clip', 'complex'],
  [() => clip(f16([1]), 0), 'clip'],
  [() => where(bool([1])), 'where'],
]);

testErrors('RangeError', [
  [() => pow(i32([2]), -1), 'pow', 'negative'],
  [() => pow(1, i8([1, -1])), 'pow', 'negative'],
  [() => maximum(u8([1]), 300), 'maximum', '300'],
  [() => where(bool([1]), u8([1]), -1), 'where', '-1'],
  [() => where(bool([1, 0]), f16([1, 2, 3]), 0), 'where', '[2]', '[3]'],
]);
