import { canCast, fromBuffer, full, zeros } from 'demifloat';
import {
  expectError,
  expectTensor,
  expectValues,
  testErrors,
  testResults,
} from '../support/checks.js';
import { ALL, bytesOf, INTEGERS, kindOf, rangeOf } from '../support/dtypes.js';
import {
  c64,
  complex,
  f16,
  f32,
  f64,
  i8,
  i32,
  i64,
  load,
  make,
  range,
  store,
  u8,
} from '../support/elements.js';
import { cast } from '../support/model.js';
import { readFixture, scatter, unpack } from '../support/samples.js';

const { edges } = readFixture('operators.json.gz');
const LIMITS = INTEGERS.flatMap(rangeOf).flatMap((limit) => [limit - 1n, limit, limit + 1n]);

/** Edge values, and values on either side of every integer dtype's limits. */
function samples(dtype) {
  const around = (limit) => [-0.9, -0.5, 0, 0.5, 0.9].map((step) => Number(limit) + step);
  const justInside = [31, 32, 63, 64].flatMap((n) => [
    2 ** n - 2 ** (n - 24),
    2 ** n - 2 ** (n - 53),
  ]);
  const more = { bool: [], int: LIMITS.map((limit) => cast(limit, dtype)) }[kindOf(dtype)] ?? [
    ...LIMITS.flatMap(around),
    ...justInside,
  ];
  return load(store([...unpack(edges[dtype]).values, ...more], dtype), dtype);
}

describe.each(ALL)('from %s', (from) => {
  const values = samples(from);
  const refused = (to) => kindOf(from) === 'complex' && ['int', 'float'].includes(kindOf(to));

  test.each([false, true])(
    'astype gives the exact result in every dtype, saturate: %s',
    (saturate) => {
      for (const to of ALL) {
        if (refused(to)) {
          expectError(() => make(from, values).astype(to, { saturate }), 'TypeError', 'real');
          continue;
        }
        const convert = (value) =>
          cast(value, to, { saturate, fromFloat: kindOf(from) === 'float' });
        const fitting = values.filter((value) => convert(value) !== undefined);
        const expected = { dtype: to, shape: [fitting.length], values: fitting.map(convert) };
        expectTensor(
          make(from, fitting).astype(to, { saturate }),
          expected,
          (i) => `${fitting[i]} to ${to}`,
        );
        for (const value of values.filter((candidate) => convert(candidate) === undefined)) {
          expectError(
            () => make(from, [0, value, 0]).astype(to),
            'RangeError',
            'astype',
            to,
            'saturate',
          );
        }
      }
    },
  );

  test.each(['no', 'safe', 'same_kind'])("astype and assign obey casting '%s'", (casting) => {
    const one = make(from, [1]);
    for (const to of ALL.filter((dtype) => !refused(dtype))) {
      for (const call of [
        () => one.astype(to, { casting }),
        () => zeros([1], to).assign(one, { casting }),
      ]) {
        if (canCast(from, to, casting)) expectValues(call().toArray(), [cast(1, to)]);
        else expectError(call, 'TypeError', from, to, casting);
      }
    }
  });

  if (from === 'bool') return;
  test('a copy keeps every bit', () => {
    const noise = new Uint8Array(scatter(4096, 6).buffer).fill(0xff, 0, 64);
    const x = fromBuffer(noise, from);
    const backwards = [null, null, -1];
    expectValues(x.astype(from).bytes, noise);
    expectValues(x.slice(backwards).contiguous().slice(backwards).contiguous().bytes, noise);
    expectValues(zeros([noise.length / bytesOf(from)], from).assign(x).bytes, noise);
  });
});

describe('astype', () => {
  testResults([
    [() => i64([2n ** 60n + 2n ** 36n + 1n]).astype('float32'), 'float32', [2 ** 60 + 2 ** 37]],
    [() => i32([16842753]).astype('bfloat16').bits[0], 0x4b81],
    [() => fromBuffer(Uint8Array.of(0, 2, 128), 'bool').astype('float16'), 'float16', [0, 1, 1]],
    [() => fromBuffer(Uint8Array.of(0, 2, 128), 'bool').astype('uint8'), 'uint8', [0, 1, 1]],
    [() => [...f32([0.5, 256]).astype('bool').data], [1, 1]],
    [
      () => [...f16([1.5, 300]).astype('uint8', { out: new Uint8ClampedArray(2), saturate: true })],
      [1, 255],
    ],
  ]);

  test('copies, even to the same dtype', () => {
    const x = f16([1]);
    x.astype('float16').assign(2);
    expect(x.get(0)).toBe(1);
  });

  test('returns `out`, and leaves it alone when a late value does not fit', () => {
    const out = new Int16Array(100000);
    const x = full([100000], 7, 'float16');
    expect(x.astype('int16', { out })).toBe(out);
    x.assign(9).slice([-1]).assign(NaN);
    expectError(() => x.astype('int16', { out }), 'RangeError', 'NaN');
    expect([...new Set(out)]).toEqual([7]);
  });

  testErrors('TypeError', [
    [() => f16([1]).astype(), 'astype'],
    [
      () => f16([1]).astype('float32', { out: new Float64Array(1) }),
      'astype',
      'float32',
      'float64',
    ],
    [() => f16([1]).astype('float32', { casting: 'any' }), 'astype', 'any'],
  ]);
  testErrors('RangeError', [
    [() => f16([1]).astype('float32', { out: new Float32Array(2) }), 'astype'],
  ]);
});

describe('assign', () => {
  testResults([
    [
      () => zeros([2, 2], 'float16').assign([0.1, 2]),
      'float16',
      [
        [0.0999755859375, 2],
        [0.0999755859375, 2],
      ],
    ],
    [
      () => zeros([2, 2], 'int8').assign(i32([1, 300], [2, 1])),
      'int8',
      [
        [1, 1],
        [44, 44],
      ],
    ],
    [() => i8([0]).assign(i32([300]), { saturate: true }), 'int8', [127]],
    [() => zeros([1], 'uint64').assign([2n ** 63n], { casting: 'unsafe' }), 'uint64', [2n ** 63n]],
    [() => u8([0]).assign(200), 'uint8', [200]],
    [() => u8([0]).assign(300, { saturate: true }), 'uint8', [255]],
    [() => u8([0]).assign(2.5, { casting: 'unsafe' }), 'uint8', [2]],
    [() => f16([0]).assign(1e6, { saturate: true }), 'float16', [65504]],
    [() => f16([0]).assign(1 + 2 ** -11 + 2 ** -30), 'float16', [1 + 2 ** -10]],
    [() => f64([0]).assign(-0), 'float64', [-0]],
    [() => c64([0]).assign(complex(1, 2)), 'complex64', [complex(1, 2)]],
  ]);

  test('returns the tensor, and reads an overlapping source first', () => {
    const x = i32(range(100000));
    expect(x.assign(x.slice([null, null, -1]))).toBe(x);
    expectValues(x.data, range(100000).reverse());
  });

  testErrors('TypeError', [
    [() => u8([0]).assign(2.5), 'assign', 'unsafe'],
    [() => u8([0]).assign(f16([1])), 'assign', 'float16', 'uint8'],
    [() => f32([0]).assign(complex(1, 2), { casting: 'unsafe' }), 'assign', 'real'],
    [() => f32([0]).assign(), 'assign'],
  ]);

  testErrors('RangeError', [
    [() => u8([0]).assign(300), 'assign', '300'],
    [() => u8([0]).assign([300n], { casting: 'unsafe' }), 'assign', '300'],
    [() => u8([0]).assign(-1), 'assign', '-1'],
    [() => f16([0, 0]).assign([1, 2, 3]), 'assign', '[2]', '[3]'],
    [() => f16([0]).assign([1, 2]), 'assign'],
    [() => f16([0]).broadcastTo([2]).assign(1), 'assign', 'overlap'],
  ]);
});
