import { dot, full, matmul, zeros } from 'demifloat';
import fc from 'fast-check';
import { expectValues, testErrors, testResults, within } from '../support/checks.js';
import { ALL } from '../support/dtypes.js';
import {
  bool,
  c64,
  complex,
  f16,
  f32,
  i8,
  i64,
  load,
  range,
  store,
  valuesOf,
} from '../support/elements.js';
import {
  ARRANGEMENTS,
  arrangements,
  check,
  gather,
  layOut,
  positions,
  rearranged,
  viewOf,
} from '../support/layouts.js';
import { scatter } from '../support/samples.js';
import { draw, expectProduct, fixture } from './cases.js';

describe.each([
  ['rowMajor', 'rowMajor'],
  ['rowMajor', 'columnMajor'],
  ['columnMajor', 'scattered'],
  ['scattered', 'rowMajor'],
])('%s times %s', (left, right) => {
  test.each(ALL)('of %s equals NumPy in 64 bits', (dtype) => {
    for (const recipe of fixture.products.filter(({ a }) => a.dtype === dtype)) {
      expectProduct(
        draw(recipe.a, ARRANGEMENTS[left]),
        draw(recipe.b, ARRANGEMENTS[right]),
        recipe,
      );
    }
  });
});

test('small integers multiply exactly at any size, into any layout', () => {
  const [small, large] = [
    fc.constantFrom(0, 1, 2, 3, 4, 5, 7, 8, 9, 13, 17),
    fc.constantFrom(63, 65, 127, 129, 257, 513),
  ];
  const long = fc.constantFrom(1023, 1025, 4097);
  const sizes = fc.oneof(
    ...[
      [small, small, small],
      [large, large, small],
      [small, large, large],
      [large, small, large],
    ].map((three) => fc.tuple(...three)),
    ...[
      [long, small, small],
      [small, long, small],
      [small, small, long],
    ].map((three) => fc.tuple(...three)),
  );
  const operand = fc.tuple(
    fc.constantFrom('float16', 'float16', 'bfloat16', 'float32', 'float64', 'int8'),
    arrangements(),
  );
  check(200, sizes, operand, operand, arrangements(), ([m, k, n], left, right, outArrangement) => {
    const [a, b] = [scatter(m * k, 13), scatter(k * n, 14)].map((noise) => noise.map((x) => x % 8));
    const view = (values, shape, [dtype, way]) =>
      rearranged(gather(store(range(8), dtype), dtype, values), dtype, shape, way);
    const layout = layOut([m, n], outArrangement);
    const memory = new Float32Array(layout.span).fill(-1);
    const expected = memory.slice();
    positions(layout).forEach((at, cell) => {
      let total = 0;
      for (let i = 0, row = ((cell / n) | 0) * k; i < k; i++)
        total += a[row + i] * b[i * n + (cell % n)];
      expected[at] = total;
    });
    matmul(view(a, [m, k], left), view(b, [k, n], right), {
      out: viewOf(memory, 'float32', layout),
    });
    expectValues(memory, expected);
  });
});

test('the error stays within 2^-16 where a float32 total would stall', () => {
  const length = 2 ** 21;
  const x = full([length], 0.1, 'float16');
  const exact = length * x.get(0) ** 2;
  const [rows, columns] = [
    x.broadcastTo([2, length]),
    x.reshape([length, 1]).broadcastTo([length, 2]),
  ];
  const results = [
    dot(x, x),
    ...[matmul(rows, x), matmul(x, columns), matmul(rows, columns)].flatMap(valuesOf),
  ];
  expectValues(results, Array(9).fill(exact), '', within(2 ** -16));
});

test('`out` may be an operand', () => {
  const values = scatter(300 * 300, 15).map((noise) => noise % 3);
  const x = f16(values, [300, 300]);
  const expected = load(matmul(x, x).bytes, 'float32');
  expect(matmul(x, x, { out: x })).toBe(x);
  expectValues(valuesOf(x), expected);
});

testResults([
  [() => dot(f16([300, 0.5]), Float32Array.of(300, 3)), 90001.5],
  [() => dot(i8([100, 100]), i8([100, 100])), 20000],
  [() => dot(bool([1, 1, 0]), bool([1, 1, 1])), 2],
  [() => dot(i64([2n ** 60n]), i8([3])), 3n * 2n ** 60n],
  [() => dot(c64([complex(0, 1)]), c64([complex(0, 1)])), complex(-1, 0)],
  [() => dot([], []), 0],
  [() => [dot(f16([Infinity, 1]), f16([1, 1])), dot(f16([Infinity]), f16([0]))], [Infinity, NaN]],
  [
    () => matmul(f16([Infinity, 1, 1, 1], [2, 2]), f16([1, 0, 1, 1], [2, 2])),
    'float32',
    [
      [Infinity, NaN],
      [2, 1],
    ],
  ],
  [() => matmul(f16([300]), f16([300])), 'float32', 90000],
  [() => matmul(f16([1, 2], [1, 2]), f16([3, 4]), { dtype: 'float16' }), 'float16', [11]],
  [
    () => matmul(full([1, 4096], 1, 'float16'), full([4096], 1, 'float16'), { dtype: 'float16' }),
    'float16',
    [4096],
  ],
  [() => [...matmul([[1, 2]], [[3], [4]], { out: new Float32Array(1) })], [11]],
  [() => matmul(zeros([2, 0]), zeros([0, 1])), 'float64', [[0], [0]]],
  [() => matmul(zeros([0, 2, 3]), zeros([3, 4])).shape, [0, 2, 4]],
]);

testErrors('TypeError', [
  [() => dot(f16([1])), 'dot'],
  [() => matmul(f32([1], [1, 1]), f32([1]), { out: i8([0]) }), 'matmul', 'int8'],
]);

testErrors('RangeError', [
  [() => dot(f16([1, 2]), f16([1, 2, 3])), 'dot', '2', '3'],
  [() => dot(f16([1]), f16([1, 2])), 'dot'],
  [() => dot(zeros([2, 2]), zeros([2, 2])), 'dot', 'matmul'],
  [() => matmul(zeros([2, 3]), zeros([2, 3])), 'matmul', '[2, 3]'],
  [() => matmul(zeros([2, 1, 1]), zeros([3, 1, 1])), 'matmul'],
  [() => matmul(zeros([]), zeros([1])), 'matmul'],
  [() => matmul(zeros([2, 2]), zeros([2]), { out: zeros([2, 1]) }), 'matmul', 'out'],
  [
    () => matmul(zeros([2, 2]), zeros([2]), { out: zeros([1]).broadcastTo([2]) }),
    'matmul',
    'overlap',
  ],
]);
