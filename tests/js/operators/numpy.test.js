import fc from 'fast-check';
import { expectError, expectTensor, expectValues, same, within } from '../support/checks.js';
import { ALL, bytesOf, kindOf } from '../support/dtypes.js';
import { load, make, mapped, store } from '../support/elements.js';
import {
  arrangements,
  borderShapes,
  check,
  gather,
  layOut,
  positions,
  smallShapes,
  viewOf,
} from '../support/layouts.js';
import { demifloat } from '../support/library.js';
import { OPERATORS } from '../support/model.js';
import { readFixture, scatter, unpack } from '../support/samples.js';

const fixture = readFixture('operators.json.gz');
const edges = Object.fromEntries(ALL.map((dtype) => [dtype, unpack(fixture.edges[dtype]).values]));
const NAMES = Object.keys(OPERATORS);

/** The last bits of complex products and quotients, and which part overflows, are not fixed. */
function comparisonFor(name, dtype) {
  if (kindOf(dtype) !== 'complex' || !['mul', 'div'].includes(name)) return same;
  const close = dtype === 'complex64' ? within(2 ** -21, 2 ** -147) : within(2 ** -50, 2 ** -1072);
  const { isFinite: finite } = Number;
  const bounded = ({ re, im }) => finite(re) && finite(im);
  return (actual, expected) => (bounded(expected) ? close(actual, expected) : !bounded(actual));
}

/** NumPy's table of results and the values along its sides; an integer divisor has no zero. */
function tableOf(name, left, right) {
  const table = unpack(fixture.results[name][left][right]);
  return { table, rows: edges[left], columns: edges[right].slice(-table.shape[1]) };
}

describe.each(NAMES)('%s', (name) => {
  test.each(ALL)('of %s and every dtype equals NumPy, or is refused', (left) => {
    for (const right of ALL) {
      if (!fixture.results[name][left][right]) {
        expectError(() => demifloat[name](make(left, [1]), make(right, [1])), 'TypeError', name);
        continue;
      }
      const { table, rows, columns } = tableOf(name, left, right);
      const result = demifloat[name](make(left, rows, [rows.length, 1]), make(right, columns));
      const label = (i) =>
        JSON.stringify(
          [right, rows[Math.floor(i / columns.length)], columns[i % columns.length]],
          (_, x) => (typeof x === 'object' ? x : `${x}`),
        );
      expectTensor(result, table, label, comparisonFor(name, table.dtype));
    }
  });
});

describe('any layout gives the same values', () => {
  const dtypes = fc.oneof(fc.constant('float16'), fc.constantFrom(...ALL));
  const operands = fc.record({
    dtype: dtypes,
    arrangement: arrangements([1, 1, 1, -1, 2, -2, 3, 0]),
    broadcast: fc.oneof(fc.constant([]), fc.subarray([0, 1, 2, 3])),
    dropped: fc.constantFrom(0, 0, 0, 1, 2),
  });

  /** A view on random edge values, and which of them each element of the result meets. */
  function draw({ dtype, arrangement, broadcast, dropped }, values, target, seed) {
    const shape = target
      .map((extent, axis) => (broadcast.includes(axis) ? 1 : extent))
      .slice(dropped);
    const layout = layOut(shape, arrangement);
    const picks = scatter(layout.span, seed).map((noise) => noise % values.length);
    return {
      view: viewOf(gather(store(values, dtype), dtype, picks), dtype, layout),
      layout,
      picks,
    };
  }

  function agreesWithNumPy(name, target, left, right, outArrangement) {
    fc.pre(fixture.results[name][left.dtype][right.dtype] !== null);
    const { table, rows, columns } = tableOf(name, left.dtype, right.dtype);
    const [a, b] = [draw(left, rows, target, 7), draw(right, columns, target, 8)];
    const ndim = Math.max(a.view.ndim, b.view.ndim);
    const extent = (back) =>
      [a, b].map(({ layout }) => layout.shape.at(back) ?? 1).find((n) => n !== 1) ?? 1;
    const shape = Array.from({ length: ndim }, (_, axis) => extent(axis - ndim));
    const [inA, inB] = [positions(a.layout, shape), positions(b.layout, shape)];
    const values = mapped(
      inA,
      (at, i) => table.values[a.picks[at] * columns.length + b.picks[inB[i]]],
    );
    const { dtype } = table;
    const agree = comparisonFor(name, dtype);
    expectTensor(demifloat[name](a.view, b.view), { dtype, shape, values }, 'new result', agree);

    const layout = layOut(shape, outArrangement);
    const memory = new Uint8Array(layout.span * bytesOf(dtype)).fill(1);
    const expected = load(memory, dtype);
    positions(layout).forEach((at, i) => {
      expected[at] = values[i];
    });
    demifloat[name](a.view, b.view, { out: viewOf(memory, dtype, layout) });
    expectValues(load(memory, dtype), expected, 'memory of out', agree);
  }

  test('on small, empty and 0-d shapes', () => {
    check(
      2500,
      fc.constantFrom(...NAMES),
      smallShapes,
      operands,
      operands,
      arrangements(),
      agreesWithNumPy,
    );
  });

  test('across the borders of blocks and tiles', () => {
    check(
      150,
      fc.constantFrom(...NAMES),
      borderShapes,
      operands,
      operands,
      arrangements(),
      agreesWithNumPy,
    );
  });
});
