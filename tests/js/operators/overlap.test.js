import { expr, fromBuffer, sub } from 'demifloat';
import fc from 'fast-check';
import { expectError, expectValues } from '../support/checks.js';
import { bytesOf } from '../support/dtypes.js';
import { load, mapped, range, store } from '../support/elements.js';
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
import { scatter } from '../support/samples.js';

const CALLS = {
  sub: [(a, b, out) => sub(a, b, { out }), (a, b) => a - b],
  expr: [(a, b, out) => expr({ out })`${a} * 2 - ${b} + ${a}`, (a, b) => 3 * a - b],
  assign: [(a, _, out) => out.assign(a), (a) => a],
};

/** Two operands and `out` lie anywhere in one buffer of small integers, which stay exact. */
function actsAsIfCopied(call, dtype, Memory, shape, [first, second, third], inPlace) {
  const layouts = [first, second, inPlace ? first : third].map((way) => layOut(shape, way));
  const picks = scatter(Math.max(...layouts.map(({ span }) => span)), 11).map(
    (noise) => noise % 32,
  );
  const memory = new Uint8Array(new Memory(picks.length * bytesOf(dtype)));
  memory.set(new Uint8Array(gather(store(range(32), dtype), dtype, picks).buffer));

  const [run, model] = CALLS[call];
  const [inA, inB, inOut] = layouts.map((layout) => positions(layout));
  const expected = mapped(picks, (value) => value);
  for (let i = 0; i < inOut.length; i++) expected[inOut[i]] = model(picks[inA[i]], picks[inB[i]]);
  run(...layouts.map((layout) => viewOf(memory, dtype, layout)));
  expectValues(load(memory, dtype), expected);
}

test.each([
  ['small shapes', 1500, smallShapes],
  ['shapes that span tiles', 150, borderShapes],
])('an overlapping `out` acts as if the operands were copied first, on %s', (_, runs, shapes) => {
  const sources = arrangements([1, 1, 1, -1, 2, 0]);
  check(
    runs,
    fc.constantFrom(...Object.keys(CALLS)),
    fc.constantFrom('float16', 'bfloat16', 'int8', 'float32', 'float64'),
    fc.constantFrom(ArrayBuffer, SharedArrayBuffer),
    shapes,
    fc.tuple(arrangements(), sources, arrangements()),
    fc.boolean(),
    actsAsIfCopied,
  );
});

test('an operand may be one row or one element of `out`', () => {
  const values = mapped(range(300 * 300), (i) => 1 + (i % 997));
  const x = fromBuffer(store(values, 'float16'), 'float16', { shape: [300, 300] });
  sub(x, x.select(0, 0), { out: x });
  sub(x, x.select(0, 1).select(0, 0), { out: x });
  expectValues(
    load(x.bits, 'float16'),
    values.map((value, i) => value - values[i % 300] - 300),
  );
});

test('`out` may be the same memory as a wider dtype', () => {
  const values = mapped(range(100000), (i) => i % 997);
  const out = new Float32Array(values.length);
  const halves = fromBuffer(out.buffer, 'float16', { shape: [values.length] }).assign(values);
  expectValues(
    sub(halves, 1, { out }),
    values.map((value) => value - 1),
  );
});

test('`out` is refused exactly when two of its elements coincide', () => {
  const memory = new Int8Array(200);
  const axes = fc.array(fc.tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: -7, max: 7 })), {
    maxLength: 3,
  });
  check(1500, axes, (pairs) => {
    const layout = { shape: pairs.map(([n]) => n), strides: pairs.map(([, s]) => s), offset: 100 };
    const [out, places] = [viewOf(memory.fill(0), 'int8', layout), positions(layout)];
    if (new Set(places).size < places.length) expectError(() => out.assign(1), 'RangeError');
    else expectValues(out.assign(1).contiguous().data, places.fill(1));
  });
});
