import fc from 'fast-check';
import { expectTensor, expectValues, testErrors, testResults } from '../support/checks.js';
import { ALL, FLOATS } from '../support/dtypes.js';
import {
  bool,
  c64,
  complex,
  f16,
  f32,
  f64,
  i8,
  i32,
  i64,
  make,
  mapped,
  range,
  sizeOf,
  store,
  u8,
  u64,
} from '../support/elements.js';
import {
  ARRANGEMENTS,
  arrangements,
  borderShapes,
  check,
  gather,
  positions,
  rearranged,
  smallShapes,
} from '../support/layouts.js';
import { demifloat } from '../support/library.js';
import { BORDER_LENGTHS, scatter } from '../support/samples.js';
import { draw, expectReductions, fixture } from './cases.js';

const {
  all,
  any,
  argmax,
  argmin,
  fromBuffer,
  full,
  gt,
  max,
  mean,
  min,
  norm,
  std,
  sum,
  variance,
  zeros,
} = demifloat;

const { max: larger } = Math;

describe.each(Object.keys(ARRANGEMENTS))('%s layout', (layout) => {
  test.each(ALL)('every reduction of %s equals NumPy in float64', (dtype) => {
    for (const recipe of fixture.reductions.filter(({ x }) => x.dtype === dtype)) {
      expectReductions(draw(recipe.x, ARRANGEMENTS[layout]), recipe);
    }
  });
});

test('sum, max and argmax are exact over any axes of any view', () => {
  const shapes = fc.oneof(
    { arbitrary: smallShapes, weight: 8 },
    { arbitrary: borderShapes, weight: 1 },
  );
  const dtypes = fc.constantFrom(
    'float16',
    'float16',
    'bfloat16',
    'float32',
    'float64',
    'int8',
    'uint32',
  );
  check(
    900,
    shapes,
    dtypes,
    arrangements(),
    fc.shuffledSubarray(range(4)),
    (shape, dtype, arrangement, chosen) => {
      const axis = chosen.filter((candidate) => candidate < shape.length);
      const values = scatter(sizeOf(shape), 12).map((noise) => noise % 101);
      const x = rearranged(
        gather(store(range(101), dtype), dtype, values),
        dtype,
        shape,
        arrangement,
      );
      const kept = shape.map((extent, i) => (axis.includes(i) ? 1 : extent));
      const strides = kept.map((_, i) => sizeOf(kept.slice(i + 1)));
      const groups = mapped({ length: sizeOf(kept) }, () => []);
      positions({ shape: kept, strides, offset: 0 }, shape).forEach((group, i) => {
        groups[group].push(values[i]);
      });

      const reduce = (name, along) => x[name]({ axis: along, keepDims: true }).astype('float64');
      const expected = (of) => ({ dtype: 'float64', shape: kept, values: groups.map(of) });
      const largest = (group) => group.reduce((a, b) => larger(a, b));
      expectTensor(
        reduce('sum', axis),
        expected((group) => group.reduce((a, b) => a + b, 0)),
        'sum',
      );
      if (values.length === 0) return;
      expectTensor(reduce('max', axis), expected(largest), 'max');
      if (axis.length === 1)
        expectTensor(
          reduce('argmax', axis[0]),
          expected((group) => group.indexOf(largest(group))),
          'argmax',
        );
    },
  );
});

test.each([...FLOATS, 'int8', 'int64'])('one odd %s value is found at any border', (dtype) => {
  const length = 65540;
  const x = full([length], -2, dtype);
  for (const at of [...BORDER_LENGTHS, length - 1]) {
    const plant = (value) => x.slice([at, at + 1]).assign(value) && x;
    const found = [max(plant(1)), argmax(x), min(plant(-3)), argmin(x), all(plant(0))].map(Number);
    expectValues(found, [1, at, -3, at, 0], `at ${at}`);
    if (FLOATS.includes(dtype)) {
      const withNaN = [max(plant(NaN)), min(x), argmax(x), argmin(x), max(x, { skipNaN: true })];
      expectValues(withNaN, [NaN, NaN, at, at, -2], `NaN at ${at}`);
    }
    plant(-2);
  }
});

test.each(FLOATS)(
  '%s zeros: -0 is below +0 for min and max, and equal for their indices',
  (dtype) => {
    for (const at of [0, 5, 4100]) {
      const with1 = (odd, rest) => make(dtype, Array(4200).fill(rest).with(at, odd));
      expectValues(
        [min(with1(-0, 0)), max(with1(0, -0)), argmin(with1(-0, 0)), argmax(with1(0, -0))],
        [-0, 0, 0, 0],
      );
      expectValues(
        min(with1(-0, 0).reshape([-1, 1]).broadcastTo([4200, 9]), { axis: 0 }).toArray(),
        Array(9).fill(-0),
      );
    }
  },
);

describe('accuracy', () => {
  testResults([
    [() => sum(full([4096, 2], 1, 'float16'), { axis: 0 }), 'float32', [4096, 4096]],
    [() => mean(full([300, 2], 250, 'float16'), { axis: 0, skipNaN: true }), 'float32', [250, 250]],
    [() => std(f16([-200, 200, -200, 200])), 200],
    [() => sum(full([1024], 1, 'bfloat16')), 1024],
    [() => sum(f16([60000, 0.001, -60000])), 0.0010004043579101562],
    [
      () => sum(f16([60000, 0.001, -60000], [3, 1]).broadcastTo([3, 2]).contiguous(), { axis: 0 }),
      'float32',
      [0.0010004043579101562, 0.0010004043579101562],
    ],
    [() => sum(f16(range(300).map((i) => [60000, 2 ** -24, -60000][i % 3]))), 100 * 2 ** -24],
    [() => sum(f32([2 ** 24, 1])), 2 ** 24 + 1],
    [() => mean(f32([3e38, 3e38])), Math.fround(3e38)],
    [() => variance(f64([1, 2, 3].map((x) => x + 1e9)), { ddof: 1 }), 1],
    [() => variance(full([5000], 0.1, 'float32')), 0],
    [() => norm(f32([3 * 2 ** 100, 4 * 2 ** 100])), 5 * 2 ** 100],
    [() => norm(c64([complex(3, 4)])), 5],
    [
      () => [sum(f16([Infinity, 1])), sum(f16([Infinity, -Infinity])), std(f16([Infinity, 1]))],
      [Infinity, NaN, NaN],
    ],
  ]);
});

describe('kinds of result', () => {
  const grid = () => f16(range(6), [2, 3]);
  testResults([
    [() => sum(gt(grid(), 0)), 5],
    [() => sum(fromBuffer(Uint8Array.of(0, 2, 255), 'bool')), 2],
    [() => sum(i8([100, 100]), { dtype: 'int64' }), 200n],
    [() => sum(u64([2n ** 63n, 1n])), 2n ** 63n + 1n],
    [() => [max(i64([1n, 2n])), argmax(i64([1n, 2n])), mean(i64([1n, 2n]))], [2n, 1, 1.5]],
    [() => [max(bool([0, 1])), any(f16([0, NaN])), all(f16([1, -0]))], [true, true, false]],
    [() => sum(c64([complex(1, 2), complex(3, 4)])), complex(4, 6)],
    [() => sum(u8([200, 200]), { axis: 0 }), 'uint64', 400n],
    [() => sum(grid(), { keepDims: true }), 'float32', [[15]]],
    [() => sum(grid(), { axis: [-1, 0] }), 'float32', 15],
    [
      () => sum(grid(), { axis: [] }),
      'float32',
      [
        [0, 1, 2],
        [3, 4, 5],
      ],
    ],
    [() => sum(grid(), { axis: 1, dtype: 'float16' }), 'float16', [3, 12]],
    [() => sum(full([4096], 1, 'float16'), { axis: 0, dtype: 'float16' }), 'float16', 4096],
    [() => mean(i8([1, 2]), { axis: 0, dtype: 'float32' }), 'float32', 1.5],
    [() => argmax(grid().transpose()), 5],
    [() => argmax(f16([0, 9, 0, 0], [2, 2]).transpose()), 2],
    [() => argmax(f16([5, 9, 9, 0], [2, 2]).slice([null, null, -1])), 0],
    [() => argmin(grid(), { keepDims: true }), 'int32', [[0]]],
    [() => variance(grid(), { axis: 1, ddof: 1 }), 'float32', [1, 1]],
    [() => std(f16([1, NaN, 3, 5]), { ddof: 1, skipNaN: true }), 2],
    [() => variance(f16([1]), { ddof: 1 }), NaN],
    [
      () => [
        sum(3),
        sum([
          [1, 2],
          [3, 4],
        ]),
        max(f16([7], [])),
        argmax(f16([7], [])),
      ],
      [3, 10, 7, 0],
    ],
  ]);
});

describe('no values', () => {
  const [empty, nans, skipNaN] = [zeros([0], 'float16'), f16([NaN, NaN]), true];
  testResults([
    [
      () => [sum, norm, mean, variance, std, any, all].map((reduce) => reduce(empty)),
      [0, 0, NaN, NaN, NaN, false, true],
    ],
    [
      () =>
        [sum, norm, mean, variance, std, min, max, any].map((reduce) => reduce(nans, { skipNaN })),
      [0, 0, NaN, NaN, NaN, NaN, NaN, false],
    ],
    [() => sum(zeros([0, 2], 'int8'), { axis: 0 }), 'int64', [0n, 0n]],
    [() => mean(zeros([2, 0], 'float16'), { axis: 1 }), 'float32', [NaN, NaN]],
    [() => max(zeros([0, 2], 'float16'), { axis: 1 }), 'float16', []],
    [() => argmax(f16([NaN, -Infinity]), { skipNaN }), 1],
    [() => argmin(f32([NaN, Infinity]), { skipNaN }), 1],
  ]);

  testErrors('RangeError', [
    [() => min(empty), 'min'],
    [() => max(zeros([0, 2]), { axis: 0, skipNaN }), 'max'],
    [() => argmin(empty), 'argmin'],
    [() => argmax(nans, { skipNaN }), 'argmax'],
    [() => argmax(f16([1, NaN], [2, 1]), { axis: 1, skipNaN }), 'argmax'],
  ]);
});

testErrors('TypeError', [
  [() => sum(f16([1]), 0), 'sum', 'axis'],
  [() => max(f16([1]), f16([2])), 'max', 'maximum'],
  [() => min(Float32Array.of(1), Float32Array.of(2)), 'min'],
  [() => max([1], [2]), 'max'],
  [() => sum(f16([1]), { keepdims: true }), 'sum', 'keepdims', 'keepDims'],
  [() => sum(f16([1]), { ddof: 1 }), 'sum', 'ddof'],
  [() => sum(f16([1]), { axis: '0' }), 'sum', 'axis'],
  [() => mean(f16([1]), { skipNaN: 'yes' }), 'mean', 'skipNaN'],
  [() => max(c64([1])), 'max', 'complex'],
  [() => argmin(c64([1])), 'argmin', 'complex'],
]);

testErrors('RangeError', [
  [() => sum(f16([1]), { axis: 1 }), 'sum', 'axis', '1'],
  [() => sum(f16([1]), { axis: -2 }), 'sum', '-2'],
  [() => sum(f16([1]), { axis: 2 ** 32 }), 'sum'],
  [() => sum(f16([1]), { axis: 0.5 }), 'sum', '0.5'],
  [() => sum(zeros([2, 2]), { axis: [0, -2] }), 'sum', 'axis'],
  [() => sum(i32([2 ** 31 - 1]).broadcastTo([2 ** 22 + 1])), 'sum', "dtype: 'int64'"],
  [() => argmax(f16([1]).broadcastTo([2 ** 31 + 1]), { axis: 0 }), 'argmax', 'int32'],
]);
