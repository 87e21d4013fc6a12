import { argsort, fromBuffer, sort, topk, zeros } from 'demifloat';
import { expectValues, testErrors, testResults } from '../support/checks.js';
import { bytesOf, REAL } from '../support/dtypes.js';
import { bool, c64, f16, load, range } from '../support/elements.js';
import { ARRANGEMENTS, gather } from '../support/layouts.js';
import { scatter } from '../support/samples.js';
import { draw, expectOrder, fixture } from './cases.js';

describe.each(['rowMajor', 'scattered'])('%s layout', (layout) => {
  test.each(REAL)("sort, argsort and topk of %s equal NumPy's stable sort", (dtype) => {
    for (const recipe of fixture.orders.filter(({ x }) => x.dtype === dtype)) {
      expectOrder(draw(recipe.x, ARRANGEMENTS[layout]), recipe);
    }
  });
});

test.each(REAL.slice(1))('random bits of %s sort stably, and keep their NaN payloads', (dtype) => {
  const { is } = Object;
  const nan = NaN;
  for (const length of [50, 3000, 70000]) {
    const bytes = new Uint8Array(scatter(length * 2, 16).buffer, 0, length * bytesOf(dtype));
    const values = load(bytes, dtype);
    const compare = (a, b) => (a < b ? -1 : a > b ? 1 : is(a, nan) - is(b, nan));
    const ascending = range(length).sort((i, j) => compare(values[i], values[j]));
    const x = fromBuffer(bytes, dtype);
    expectValues(argsort(x).data, ascending, 'argsort');
    expectValues(sort(x).bytes, new Uint8Array(gather(bytes, dtype, ascending).buffer), 'sort');
    expectValues(argsort(sort(x)).data, range(length), 'argsort of sorted values');
  }
});

test('sort leaves its operand alone', () => {
  const values = Float32Array.of(3, 1, 2);
  expect([[...sort(values)], [...values]]).toEqual([
    [1, 2, 3],
    [3, 1, 2],
  ]);
});

const best = (...parameters) =>
  Object.entries(topk(...parameters))
    .map(([name, x]) => [name, x.toArray()])
    .sort()
    .map(([, x]) => x);
testResults([
  [() => sort(f16([NaN, 0, Infinity, -0, -1, 0])), 'float16', [-1, 0, -0, 0, Infinity, NaN]],
  [
    () =>
      sort([
        [3, 1],
        [2, 0],
      ]),
    'float64',
    [
      [1, 3],
      [0, 2],
    ],
  ],
  [() => sort(bool([1, 0, 1])), 'bool', [false, true, true]],
  [() => argsort(fromBuffer(Uint8Array.of(9, 0, 1), 'bool')), 'int32', [1, 0, 2]],
  [() => argsort(f16([1]).broadcastTo([3])), 'int32', [0, 1, 2]],
  [
    () => [sort(zeros([0])).shape, argsort(zeros([2, 0])).shape, sort(zeros([0, 2])).shape],
    [[0], [2, 0], [0, 2]],
  ],
  [
    () => best(f16([1, NaN, 5, 5, Infinity]), 4),
    [
      [1, 4, 2, 3],
      [NaN, Infinity, 5, 5],
    ],
  ],
  [
    () => best(f16([NaN, 0, -0, 1]), 4, { largest: false }),
    [
      [1, 2, 3, 0],
      [0, -0, 1, NaN],
    ],
  ],
  [
    () => best(f16(range(2000)), 2),
    [
      [1999, 1998],
      [1999, 1998],
    ],
  ],
  [
    () => best(zeros([2, 3]), 0),
    [
      [[], []],
      [[], []],
    ],
  ],
]);

testErrors('TypeError', [
  [() => sort(c64([1])), 'sort', 'complex'],
  [() => topk(c64([1]), 1), 'topk', 'complex'],
  [() => sort([2, 1], (a, b) => b - a), 'sort'],
  [() => argsort([2, 1], 0), 'argsort'],
  [() => topk([2, 1]), 'topk', 'k'],
  [() => topk([2, 1], 1, { largest: 0 }), 'topk', 'largest'],
]);

testErrors('RangeError', [
  [() => sort([2, 1], { axis: 1 }), 'sort', 'axis'],
  [() => topk([2, 1], 3), 'topk', '3', '2'],
  [() => topk([2, 1], -1), 'topk', '-1'],
  [() => topk([2, 1], 1.5), 'topk', '1.5'],
  [() => argsort(f16([1]).broadcastTo([2 ** 31 + 1])), 'argsort', 'int32'],
  [() => topk(f16([1]).broadcastTo([2 ** 31 + 1]), 1), 'topk', 'int32'],
]);
