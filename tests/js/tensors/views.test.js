import { add, zeros } from 'demifloat';
import fc from 'fast-check';
import { expectTensor, expectValues, testErrors, testResults } from '../support/checks.js';
import { f16, i32, range, sizeOf } from '../support/elements.js';
import { arrangements, check, layOut, positions, smallShapes, viewOf } from '../support/layouts.js';

const grid = () => f16(range(6), [2, 3]);

/** A view whose every element is its own position in memory. */
function numbered(shape, arrangement) {
  const layout = layOut(shape, arrangement);
  const memory = new Int32Array(range(layout.span));
  return { x: viewOf(memory, 'int32', layout), layout, memory };
}

function expectView(view, layout) {
  expectTensor(view, { dtype: 'int32', shape: layout.shape, values: positions(layout) });
  expectValues([view.toArray()].flat(9), positions(layout));
}

/** The indices that Python's `range(length)[start:stop:step]` has. */
function pythonSlice(length, [start, stop, step]) {
  const from = (bound) => (bound < 0 ? bound + length : bound);
  const backwards = step < 0;
  const inside = range(length).filter((i) =>
    backwards
      ? (start === null || i <= from(start)) && (stop === null || i > from(stop))
      : (start === null || i >= from(start)) && (stop === null || i < from(stop)),
  );
  return (backwards ? inside.reverse() : inside).filter((_, i) => i % (step ?? 1) === 0);
}

describe('properties', () => {
  const anyStrides = arrangements([1, 1, -1, 2, -3, 0]);

  test("slice has Python's meaning for every bound and step", () => {
    const bounds = [null, -(2 ** 40), 2 ** 40, ...range(13).map((i) => i - 6)];
    for (const length of [0, 1, 4]) {
      const x = i32(range(length));
      for (const step of [null, 1, 2, 3, -1, -2, -5, 2 ** 40, -(2 ** 40)]) {
        for (const part of bounds.flatMap((start) => bounds.map((stop) => [start, stop, step]))) {
          expectValues(x.slice(part).toArray(), pythonSlice(length, part), `${part} of ${length}`);
        }
      }
    }
  });

  test('transpose, select and broadcastTo find the right elements of any view', () => {
    check(
      300,
      smallShapes,
      anyStrides,
      fc.shuffledSubarray(range(4), { minLength: 4 }),
      (shape, arrangement, order) => {
        const { x, layout } = numbered(shape, arrangement);
        const keep = (axes, offset = layout.offset) => ({
          shape: axes.map((axis) => shape[axis]),
          strides: axes.map((axis) => layout.strides[axis]),
          offset,
        });
        const axes = order.filter((axis) => axis < shape.length);
        expectView(x, layout);
        expectView(x.transpose(axes), keep(axes));
        expectView(x.transpose(), keep(range(shape.length).reverse()));
        const target = [2, ...shape.map((extent) => (extent === 1 ? 3 : extent))];
        expectValues(x.broadcastTo(target).toArray().flat(9), positions(layout, target));
        if (!shape[axes[0]]) return;
        const last = layout.offset + (shape[axes[0]] - 1) * layout.strides[axes[0]];
        expectView(x.select(axes[0], -1), keep(axes.slice(1).sort(), last));
      },
    );
  });

  test('reshape keeps row-major order, and copies only where no strides would do', () => {
    const factors = fc.array(fc.constantFrom(1, 2, 3), { minLength: 4, maxLength: 4 });
    const groupings = ([a, b, c, d]) => [
      [a * b * c * d],
      [a, b * c * d],
      [a * b, c * d],
      [a, b * c, d],
      [d, c, b, a],
      [a, b, c, d],
    ];
    check(600, factors, fc.nat(5), fc.nat(5), arrangements(), (sizes, from, to, arrangement) => {
      const { x, layout, memory } = numbered(groupings(sizes)[from], arrangement);
      const [shape, values] = [groupings(sizes)[to], positions(layout)];
      const reshaped = x.reshape(shape);
      expectTensor(reshaped, { dtype: 'int32', shape, values });
      const strides = shape.map(
        (_, axis) => (values[sizeOf(shape.slice(axis + 1))] ?? 0) - values[0],
      );
      const viewable = positions({ shape, strides, offset: values[0] }).every(
        (at, i) => at === values[i],
      );
      memory.fill(-1);
      expect(reshaped.get(...shape.map(() => 0)) === -1).toBe(viewable);
    });
  });
});

describe('members', () => {
  testResults([
    [
      () =>
        (({ dtype, shape, strides, ndim, size, length }) => [
          dtype,
          shape,
          strides,
          ndim,
          size,
          length,
        ])(grid()),
      ['float16', [2, 3], [3, 1], 2, 6, 2],
    ],
    [
      () => (({ shape, strides, ndim, size }) => [shape, strides, ndim, size])(zeros([])),
      [[], [], 0, 1],
    ],
    [
      () => [grid().transpose().strides, grid().slice(null, [null, null, -2]).strides],
      [
        [1, 3],
        [3, -2],
      ],
    ],
    [
      () => [...grid()].map((row) => row.toArray()),
      [
        [0, 1, 2],
        [3, 4, 5],
      ],
    ],
    [() => [...f16([1, 2]).slice([null, null, -1])], [2, 1]],
    [() => [grid().get(1, 0), grid().get(-1, -1), f16([7], []).get()], [3, 5, 7]],
    [() => zeros([2, 0]).toArray(), [[], []]],
    [
      () => grid().reshape([-1, 2]),
      'float16',
      [
        [0, 1],
        [2, 3],
        [4, 5],
      ],
    ],
    [() => grid().transpose([-1, 0]).shape, [3, 2]],
    [() => grid().slice([1]), 'float16', [[3, 4, 5]]],
    [
      () => grid().slice(null, [0, 2]),
      'float16',
      [
        [0, 1],
        [3, 4],
      ],
    ],
    [() => grid().slice().slice([]).shape, [2, 3]],
    [() => grid().select(-1, 1), 'float16', [1, 4]],
    [
      () =>
        f16([1])
          .broadcastTo([2 ** 20, 2 ** 20])
          .get(2 ** 20 - 1, 5),
      1,
    ],
    [() => add(grid().transpose(), 0).strides, [2, 1]],
  ]);

  test.each(['dtype', 'shape', 'strides', 'ndim', 'size', 'length'])('%s is read-only', (name) => {
    expect(Reflect.set(grid(), name, 1)).toBe(false);
  });

  test('the shape cannot be changed from outside', () => {
    const shape = [2, 3];
    const x = zeros(shape);
    shape[0] = 9;
    Reflect.set(x.shape, 1, 9);
    Reflect.set(x.strides, 0, 9);
    expect([x.shape, x.strides]).toEqual([
      [2, 3],
      [3, 1],
    ]);
  });

  test('contiguous copies only other layouts', () => {
    const x = grid();
    const copy = x.transpose().contiguous();
    expect(x.contiguous()).toBe(x);
    x.assign(0);
    expect([copy.strides, [...copy.data]]).toEqual([
      [2, 1],
      [0, 3, 1, 4, 2, 5],
    ]);
  });

  test('a write to a view reaches the tensor', () => {
    const x = grid();
    x.transpose().slice([null, null, 2]).select(1, 1).assign([8, 9]);
    expect(x.toArray()).toEqual([
      [0, 1, 2],
      [8, 4, 9],
    ]);
  });

  testErrors('TypeError', [
    [() => grid() * grid(), 'expr'],
    [() => f16([1]) + 1, 'expr'],
    [() => f16([1], []) < 2, 'expr'],
    [() => [...zeros([])]],
    [() => f16([1])[0], 'get', 'data'],
    [() => Object.assign(f16([1]), [5]), 'data'],
    [() => new Float32Array(2).set(f16([1, 2])), 'data'],
    [() => grid().slice(0), 'slice', 'select'],
    [() => grid().slice(0, 1), 'slice'],
    [() => grid().slice(['0']), 'slice'],
    [() => grid().reshape(3, 2), 'reshape'],
    [() => grid().transpose(1, 0), 'transpose'],
    [() => grid().select(0), 'select'],
    [() => grid().get('0', 0), 'get'],
  ]);

  testErrors('RangeError', [
    [() => grid().get(2, 0), 'get', '2'],
    [() => grid().get(0, -4), 'get', '-4'],
    [() => grid().get(0, 0.5), 'get', '0.5'],
    [() => grid().get(0, 2 ** 32), 'get'],
    [() => grid().get(0), 'get'],
    [() => grid().get(0, 0, 0), 'get'],
    [() => grid().reshape([4]), 'reshape', '[4]'],
    [() => grid().reshape([-2, -3]), 'reshape'],
    [() => zeros([0]).reshape([0, -1]), 'reshape'],
    [() => grid().transpose([0, 0]), 'transpose'],
    [() => grid().transpose([0]), 'transpose'],
    [() => grid().transpose([0, 2]), 'transpose', '2'],
    [() => grid().broadcastTo([3]), 'broadcastTo', '[2, 3]', '[3]'],
    [() => grid().broadcastTo([2, 1]), 'broadcastTo'],
    [() => grid().broadcastTo([2 ** 32, 2 ** 32, 2, 3]), 'broadcastTo'],
    [() => grid().slice([0, 1, 0]), 'slice', 'step'],
    [() => grid().slice([0.5]), 'slice', '0.5'],
    [() => grid().slice(null, null, null), 'slice'],
    [() => grid().select(2, 0), 'select', '2'],
    [() => grid().select(1, 3), 'select', '3'],
  ]);
});
