import {
  expectError,
  expectTensor,
  expectValues,
  testErrors,
  testResults,
} from '../support/checks.js';
import { FLOATS, NARROW, STORAGE } from '../support/dtypes.js';
import {
  bool,
  c64,
  c128,
  complex,
  everyPattern,
  f16,
  f32,
  f64,
  i8,
  i32,
  i64,
  load,
  mapped,
  u8,
  u64,
} from '../support/elements.js';
import { demifloat } from '../support/library.js';
import { ARITHMETIC, COMPARISONS } from '../support/model.js';
import { nearest } from '../support/rounding.js';
import { scatter } from '../support/samples.js';

const {
  add,
  bitwiseAnd,
  bitwiseNot,
  bitwiseOr,
  bitwiseXor,
  div,
  eq,
  fromBuffer,
  full,
  lt,
  mul,
  neg,
  remainder,
  sub,
  zeros,
} = demifloat;
const { fround } = Math;

describe.each(FLOATS)('%s against exact arithmetic', (dtype) => {
  const Storage = STORAGE[dtype];
  const noise = (seed, count) => new Storage(scatter(count * 2, seed).buffer, 0, count);
  // Every pair of float8 patterns; every 16-bit pattern with a random partner; random wider ones.
  const patterns = everyPattern('uint16');
  const [a, b] = {
    1: () => [new Storage(patterns), new Storage(patterns.map((bits) => bits >> 8))],
    2: () => [patterns, noise(9, 65536)],
  }[Storage.BYTES_PER_ELEMENT]?.() ?? [noise(9, 20000), noise(10, 20000)];
  const [left, right] = [load(a, dtype), load(b, dtype)];
  const step = dtype === 'float64' ? (x) => x : fround;

  test.each([...Object.keys(ARITHMETIC), ...Object.keys(COMPARISONS)])('%s', (name) => {
    const exact = COMPARISONS[name] ?? ((x, y) => nearest(step(ARITHMETIC[name](x, y)), dtype));
    const expected = {
      dtype: name in COMPARISONS ? 'bool' : dtype,
      shape: [left.length],
      values: mapped(left, (x, i) => exact(x, right[i])),
    };
    const result = demifloat[name](fromBuffer(a, dtype), fromBuffer(b, dtype));
    expectTensor(result, expected, (i) => `${left[i]} and ${right[i]}`);
  });
});

test.each(NARROW)(
  '%s arithmetic keeps ties, cancellation and overflow among close values',
  (dtype) => {
    const values = load(everyPattern(dtype), dtype);
    const x = fromBuffer(everyPattern(dtype), dtype);
    for (const name of ['add', 'sub', 'remainder']) {
      const expected = mapped(values.slice(3), (value, i) =>
        nearest(fround(ARITHMETIC[name](value, values[i])), dtype),
      );
      expectValues(
        load(demifloat[name](x.slice([3]), x.slice([0, -3])).bits, dtype),
        expected,
        name,
      );
    }
  },
);

describe('known values', () => {
  const untidy = (...bytes) => fromBuffer(new Uint8Array(bytes), 'bool');
  testResults([
    [() => mul(i8([100]), 2), 'int8', [-56]],
    [() => div(i8([1, -1, 0]), i8([0, 0, 0])), 'float64', [Infinity, -Infinity, NaN]],
    [() => add(bool([0, 1, 1]), bool([0, 0, 1])), 'bool', [false, true, true]],
    [() => mul(bool([0, 1, 1]), bool([0, 0, 1])), 'bool', [false, false, true]],
    [() => bitwiseNot(untidy(0, 1, 2)), 'bool', [true, false, false]],
    [() => bitwiseAnd(untidy(1, 2), untidy(2, 4)), 'bool', [true, true]],
    [() => bitwiseXor(untidy(1, 2), untidy(2, 0)), 'bool', [false, true]],
    [() => eq(untidy(1, 255), untidy(2, 128)), 'bool', [true, true]],
    [() => add(untidy(7), u8([1])), 'uint8', [2]],
    [() => [...lt(f16([1, 3]), 2).data], [1, 0]],
    [() => remainder(i32([-7, 7]), i32([3, -3])), 'int32', [2, -2]],
    [() => remainder(-7, 3), 'float64', 2],
    [() => remainder(f32([2 ** 31]), 7), 'float32', [2]],
    [() => remainder(f16([60000]), 7), 'float16', [3]],
    [() => remainder(f16([-4]), 2), 'float16', [0]],
    [() => remainder(f16([-1]), Infinity), 'float16', [Infinity]],
    [() => remainder(i32([-(2 ** 31)]), -1), 'int32', [0]],
    [() => remainder(f64([1]), 0), 'float64', [NaN]],
    [() => div(c128([complex(1e300, 1e300)]), complex(1e300, 1e300)), 'complex128', [complex(1)]],
    [
      () => div(c64([complex(1e-30, 1e-30)]), c64([complex(1e-30, 1e-30)])),
      'complex64',
      [complex(1)],
    ],
    [() => add(zeros([0, 3], 'float16'), f16([1, 2, 3])).shape, [0, 3]],
    [() => add(zeros(Array(32).fill(1)), [1, 2]).shape, [...Array(31).fill(1), 2]],
  ]);

  testErrors('TypeError', [
    [() => sub(bool([1]), bool([1])), 'sub', 'bool'],
    [() => neg(bool([1])), 'neg', 'bool'],
    [() => remainder(bool([1]), true), 'remainder', 'bool'],
    [() => remainder(c64([1]), 2), 'remainder', 'complex'],
    [() => lt(f16([1]), complex(1)), 'lt', 'complex'],
    [() => bitwiseOr(u64([1]), i8([1])), 'bitwiseOr'],
    [() => bitwiseNot(f16([1])), 'bitwiseNot', 'float16'],
    [() => add(f16([1])), 'add'],
    [() => add(f16([1]), '1'), 'add'],
    [() => add(null, f16([1])), 'add', 'null'],
    [() => add(f16([1]), f16([1]), f16([1])), 'add'],
    [() => add(f16([1]), 1, 2), 'add'],
  ]);

  testErrors('RangeError', [
    [() => add(zeros([2, 3]), zeros([4])), 'add', '[2, 3]', '[4]'],
    [() => add(zeros([0]), zeros([2])), 'add', '[0]', '[2]'],
    [() => remainder(i64([1]), i64([0])), 'remainder', /zero|0/],
    [() => remainder(i8([1]), bool([0])), 'remainder'],
    [() => add(f16([1]).broadcastTo([2 ** 32, 1]), f16([1]).broadcastTo([2 ** 32])), 'add'],
  ]);
});

describe('options', () => {
  testResults([
    [() => add(u8([200]), u8([100]), { dtype: 'int16' }), 'int16', [300]],
    [() => add(u8([200]), 300, { dtype: 'int16' }), 'int16', [500]],
    [() => mul(f16([300]), f16([300]), { dtype: 'float32' }), 'float32', [90000]],
    [() => sub(f32([2049]), f32([1]), { dtype: 'float16' }), 'float16', [2047]],
    [() => sub(f32([2049]), 1, { dtype: 'float16', out: f32([0]) }), 'float32', [2047]],
    [() => sub(f32([2049]), f32([1]), { out: f16([0]) }), 'float16', [2048]],
    [() => div(i8([1]), i8([4]), { dtype: 'float16' }), 'float16', [0.25]],
    [() => add(f32([1.9]), f32([1.9]), { dtype: 'int8', casting: 'unsafe' }), 'int8', [2]],
    [() => add(f32([1.9]), f32([1.9]), { out: i8([0]), casting: 'unsafe' }), 'int8', [3]],
    [() => add(u8([200]), u8([100]), { out: i32([0]) }), 'int32', [44]],
    [() => div(f16([1]), f16([3]), { out: f64([0]) }), 'float64', [Math.fround(1 / 3)]],
    [() => add(f64([1 + 2 ** -11]), 2 ** -30, { out: f16([0]) }), 'float16', [1 + 2 ** -10]],
    [() => mul(f16([300, -300, NaN]), 300, { saturate: true }), 'float16', [65504, -65504, NaN]],
    [
      () => mul(f32([2, -1, NaN]), 255, { out: u8([9, 9, 9]), casting: 'unsafe', saturate: true }),
      'uint8',
      [255, 0, 0],
    ],
    [() => lt(f16([1, 3]), 2, { out: f16([9, 9]) }), 'float16', [1, 0]],
    [() => add(f16([1]), 1, { out: f16([0]), casting: 'no' }), 'float16', [2]],
    [() => add(f16([1]), 1, { out: undefined, dtype: undefined }), 'float16', [2]],
    [
      () => [...add(f16([1, 2], [2, 1]), f16([10, 20]), { out: new Float32Array(4) })],
      [11, 21, 12, 22],
    ],
    [() => [...lt(f16([1, 3]), 2, { out: new Uint8Array(2) })], [1, 0]],
  ]);

  test('the call returns `out` itself', () => {
    for (const out of [f16([0]), new Float32Array(1), new demifloat.Float16Array(1)]) {
      expect(add(f16([1]), 1, { out }) === out).toBe(true);
      expect([...out]).toEqual([2]);
    }
  });

  test('`out` is unchanged when a late element fails', () => {
    const x = full([100000], 3, 'int32');
    x.slice([-1]).assign(0);
    const out = new Int32Array(100000).fill(7);
    expectError(() => remainder(5, x, { out }), 'RangeError');
    expectError(() => div(5, x, { out, casting: 'unsafe' }), 'RangeError', 'Infinity');
    expectError(() => demifloat.pow(x, sub(x, 1), { out }), 'RangeError');
    expectError(() => demifloat.expr({ out })`${x} + 5 % ${x}`, 'RangeError');
    expect([...new Set(out)]).toEqual([7]);
  });

  testErrors('TypeError', [
    [() => add(f32([1]), 1, { out: i32([0]) }), 'add', 'float32', 'int32', 'same_kind', 'unsafe'],
    [() => add(f16([1]), 1, { out: new Uint16Array(1) }), 'add', 'uint16'],
    [() => add(f32([1]), 1, { out: f16([0]), casting: 'safe' }), 'add', 'safe'],
    [() => add(f32([1]), 1, { dtype: 'int32' }), 'add', 'float32', 'int32'],
    [() => add(i8([1]), 0.5, { dtype: 'int8' }), 'add'],
    [() => add(c64([1]), 1, { out: f32([0]), casting: 'unsafe' }), 'add', 'real'],
    [() => div(i8([1]), i8([1]), { dtype: 'int8' }), 'div', 'int8'],
    [() => lt(f16([1]), 1, { dtype: 'float32' }), 'lt', 'dtype'],
    [() => add(f16([1]), 1, { out: [0] }), 'add', 'out'],
    [() => add(f16([1]), 1, { out: new ArrayBuffer(2) }), 'add', 'out'],
  ]);

  testErrors('RangeError', [
    [() => add(f16([1, 2]), 1, { out: new Float32Array(3) }), 'add', '2', '3'],
    [() => add(f16([1, 2]), 1, { out: zeros([1, 2]) }), 'add', '[2]', '[1, 2]'],
    [() => add(f16([1]), 1, { out: zeros([2]) }), 'add', '[1]', '[2]'],
    [() => add(f16([1, 2]), 1, { out: zeros([1]).broadcastTo([2]) }), 'add', 'overlap'],
    [
      () =>
        add(zeros([2, 2]), 1, {
          out: fromBuffer(new ArrayBuffer(24), 'float64', { shape: [2, 2], strides: [1, 1] }),
        }),
      'add',
      'overlap',
    ],
  ]);
});
