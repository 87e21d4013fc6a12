// Strided layouts, built and indexed without the library's views.
import { fromBuffer } from 'demifloat';
import fc from 'fast-check';
import { bytesOf, STORAGE } from './dtypes.js';
import { range, sizeOf } from './elements.js';

export function check(numRuns, ...arbitrariesAndPredicate) {
  fc.assert(fc.property(...arbitrariesAndPredicate), { numRuns, seed: 16, endOnFailure: true });
}

/** How to lay out up to five axes: which varies fastest, each one's step, and padding. */
export function arrangements(steps = [1, 1, 1, -1, 2, -2, 3]) {
  return fc.record({
    order: fc.oneof(fc.constant([4, 3, 2, 1, 0]), fc.shuffledSubarray(range(5), { minLength: 5 })),
    steps: fc.oneof(
      fc.constant([1, 1, 1, 1, 1]),
      fc.array(fc.constantFrom(...steps), { minLength: 5, maxLength: 5 }),
    ),
    padding: fc.constantFrom(0, 0, 1, 5),
    start: fc.nat(9),
  });
}

export const ARRANGEMENTS = {
  rowMajor: { order: [4, 3, 2, 1, 0], steps: [1, 1, 1, 1, 1], padding: 0, start: 0 },
  columnMajor: { order: [0, 1, 2, 3, 4], steps: [1, 1, 1, 1, 1], padding: 0, start: 1 },
  scattered: { order: [1, 4, 3, 2, 0], steps: [-1, 2, -2, 1, 1], padding: 3, start: 5 },
};

export const smallShapes = fc.array(fc.constantFrom(1, 2, 3, 4, 5, 9, 1, 2, 3, 0), {
  maxLength: 4,
});

const extents = (...choices) => fc.constantFrom(...choices);
export const borderShapes = fc.oneof(
  fc.tuple(extents(1023, 1025, 4095, 4097, 8193, 16383, 16385, 65537)),
  fc.tuple(extents(255, 256, 257), extents(17, 255, 257, 513)),
  fc.tuple(extents(2, 3, 5), extents(1023, 1025, 4097, 16385)),
  fc.tuple(extents(1025, 4097, 16385), extents(1, 2, 3, 4)),
  fc.tuple(extents(3, 33, 65), extents(2, 31), extents(3, 35)),
);

/** Strides and offset in elements, and the `span` of elements that a buffer needs. */
export function layOut(shape, { order, steps, padding, start }) {
  const strides = shape.map(() => 0);
  let [offset, pitch] = [start, 1];
  for (const axis of order.filter((candidate) => candidate < shape.length)) {
    strides[axis] = steps[axis] * pitch;
    const reach = Math.abs(strides[axis]) * Math.max(shape[axis] - 1, 0);
    if (strides[axis] < 0) offset += reach;
    pitch += reach + padding;
  }
  return { shape, strides, offset, span: start + pitch };
}

/** Where each element lies, in row-major order, after broadcasting to `target`. */
export function positions({ shape, strides, offset }, target = shape) {
  const found = new Int32Array(sizeOf(target)).fill(offset);
  let filled = 1;
  for (let back = 1; back <= target.length; back++) {
    const stride = shape.at(-back) > 1 ? strides.at(-back) : 0;
    const end = filled * target.at(-back);
    for (let i = filled; i < end && i < found.length; i++) found[i] = found[i - filled] + stride;
    filled = end;
  }
  return found;
}

export function viewOf(storage, dtype, { shape, strides, offset }) {
  return fromBuffer(storage, dtype, { shape, strides, byteOffset: offset * bytesOf(dtype) });
}

/** Stored elements `pool[picks[i]]`, copied as raw words so that every bit is kept. */
export function gather(pool, dtype, picks) {
  const size = bytesOf(dtype);
  const Words = { 1: Uint8Array, 2: Uint16Array }[size] ?? Uint32Array;
  const width = size / Words.BYTES_PER_ELEMENT;
  const from = new Words(
    new Uint8Array(pool.buffer, pool.byteOffset, pool.byteLength).slice().buffer,
  );
  const to = new Words(picks.length * width);
  for (let i = 0; i < picks.length; i++) {
    for (let word = 0; word < width; word++) to[i * width + word] = from[picks[i] * width + word];
  }
  return new STORAGE[dtype](to.buffer);
}

/** A view with the given row-major elements, in another arrangement. */
export function rearranged(storage, dtype, shape, arrangement) {
  const layout = layOut(shape, arrangement);
  if (sizeOf(shape) === 0) return fromBuffer(storage, dtype, { shape });
  const [picks, places] = [new Int32Array(layout.span), positions(layout)];
  for (let i = 0; i < places.length; i++) picks[places[i]] = i;
  return viewOf(gather(storage, dtype, picks), dtype, layout);
}
