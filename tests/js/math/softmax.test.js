import { softmax, zeros } from 'demifloat';
import fc from 'fast-check';
import { expectTensor, expectValues, testErrors, testResults, within } from '../support/checks.js';
import { REAL } from '../support/dtypes.js';
import {
  c64,
  f16,
  f32,
  f64,
  i8,
  mapped,
  range,
  sizeOf,
  store,
  valuesOf,
} from '../support/elements.js';
import {
  ARRANGEMENTS,
  arrangements,
  borderShapes,
  check,
  gather,
  positions,
  rearranged,
} from '../support/layouts.js';
import { scatter, unpack } from '../support/samples.js';
import { draw, fixture, resultDtype } from './cases.js';

const { exp } = Math;
const tolerance = (dtype) => (dtype === 'float32' ? within(4e-6) : within(1e-12, 1e-300));

test.each(REAL)('softmax of %s equals NumPy in float64, on every axis and layout', (input) => {
  const dtype = resultDtype('softmax', input);
  for (const { x, axis, result } of fixture.softmaxes.filter(
    (recipe) => recipe.x.dtype === input,
  )) {
    for (const arrangement of Object.values(ARRANGEMENTS)) {
      expectTensor(
        softmax(draw(x, arrangement), { axis }),
        { ...unpack(result), dtype },
        `axis ${axis}`,
        tolerance(dtype),
      );
    }
  }
});

test('across tiles, on any view, and in place', () => {
  const pool = range(64).map((i) => i / 4 - 8);
  const dtypes = fc.constantFrom('float16', 'float32', 'float64');
  check(50, borderShapes, dtypes, arrangements(), fc.nat(5), (shape, dtype, arrangement, pick) => {
    const axis = pick % shape.length;
    const picks = scatter(sizeOf(shape), 17).map((noise) => noise % 64);
    const x = rearranged(gather(store(pool, dtype), dtype, picks), dtype, shape, arrangement);
    const strides = shape.map((_, i) => (i === axis ? 0 : sizeOf(shape.slice(i + 1))));
    const lanes = positions({ shape, strides, offset: 0 });
    const totals = new Float64Array(picks.length);
    for (let i = 0; i < picks.length; i++) totals[lanes[i]] += exp(pool[picks[i]]);
    const expected = mapped(picks, (chosen, i) => exp(pool[chosen]) / totals[lanes[i]]);
    const result = softmax(x, dtype === 'float16' ? { axis } : { axis, out: x });
    expectValues(valuesOf(result), expected, '', tolerance(result.dtype));
  });
});

testResults([
  [() => softmax(f16([60000, 60000, -60000])), 'float32', [0.5, 0.5, 0]],
  [() => softmax(f32([-3e38, -3e38])), 'float32', [0.5, 0.5]],
  [() => softmax(f64([1e308, -1e308])), 'float64', [1, 0]],
  [() => softmax(f16([-Infinity, 0])), 'float32', [0, 1]],
  [() => softmax(f16([...Array(70000).fill(-Infinity), 0])).get(-1), 1],
  [
    () => softmax(f16([NaN, 0, 1, 1], [2, 2])),
    'float32',
    [
      [NaN, NaN],
      [0.5, 0.5],
    ],
  ],
  [() => softmax(f16([-Infinity, -Infinity])), 'float32', [NaN, NaN]],
  [() => softmax(f16([1, 1, 1]), { dtype: 'float16' }), 'float16', Array(3).fill(1365 / 4096)],
  [() => softmax(f16([1, 1]), { out: f16([0, 0]) }), 'float16', [0.5, 0.5]],
  [() => [...softmax([1, 1], { out: new Float32Array(2) })], [0.5, 0.5]],
  [
    () => [softmax(zeros([2, 0])).shape, softmax(zeros([0, 2])).shape],
    [
      [2, 0],
      [0, 2],
    ],
  ],
]);

testErrors('TypeError', [
  [() => softmax(c64([1])), 'softmax', 'complex'],
  [() => softmax([1], -1), 'softmax'],
  [() => softmax([1], { dtype: 'int8' }), 'softmax', 'int8'],
  [() => softmax([1], { out: i8([0]) }), 'softmax', 'int8'],
]);

testErrors('RangeError', [
  [() => softmax([1], { axis: 1 }), 'softmax', 'axis'],
  [() => softmax([1], { out: new Float32Array(2) }), 'softmax', 'out'],
]);
