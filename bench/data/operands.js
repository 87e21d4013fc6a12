// An operand is a stored row-major array and a view of it, in terms that every contender can follow.
import { dtypes, partsOf } from './dtypes.js';
import { fill } from './values.js';

export const countOf = (shape) => shape.reduce((count, length) => count * length, 1);

/**
 * The view takes `slice` ([start, stop, step]) of the last stored axis, or transposes, or repeats
 * the array to `broadcast`. `skip` elements of the buffer come before the array.
 */
export function operand(dtype, stored, { slice, transposed, broadcast, ...contents } = {}) {
  const shape = [...stored];
  const strides = stored.map((_, axis) => countOf(stored.slice(axis + 1)));
  let offset = 0;
  if (slice) {
    const [start, stop, step] = slice;
    shape[shape.length - 1] = Math.ceil(((stop ?? -1) - start) / step);
    strides[shape.length - 1] = step;
    offset = start;
  }
  if (transposed) {
    shape.reverse();
    strides.reverse();
  }
  if (broadcast) {
    shape.unshift(broadcast[0]);
    strides.unshift(0);
  }
  const view = { shape, strides, offset, slice, transposed, broadcast };
  return { dtype, stored, data: 'normal', skip: 0, ...view, ...contents };
}

export const isContiguous = ({ slice, transposed, broadcast }) =>
  !slice && !transposed && !broadcast;

function allocate({ dtype, stored, skip = 0, shared }) {
  const { Storage } = dtypes[dtype];
  const bytes = Storage.BYTES_PER_ELEMENT * partsOf(dtype);
  const Buffer = shared ? SharedArrayBuffer : ArrayBuffer;
  return new Storage(new Buffer((countOf(stored) + skip) * bytes), skip * bytes);
}

export const withEmptyStorage = (array) => ({ ...array, storage: allocate(array) });

export function withData(array, seed) {
  const filled = withEmptyStorage(array);
  fill(filled.storage, array, seed);
  array.rewrite?.(filled.storage);
  return array.isList ? { ...filled, storage: Array.from(filled.storage) } : filled;
}

/** The most nearly square matrix of `size` elements. */
export function matrixShape(size) {
  let rows = Math.floor(Math.sqrt(size));
  while (size % rows) rows--;
  return [rows, size / rows];
}

const vector = (size) => [size];
const plain = (shape) => [shape];
const stepped = (shape) => {
  const length = 2 * shape.at(-1);
  return [shape.with(-1, length), { slice: [0, length, 2] }];
};

/**
 * `shape` gives the shape for a size. `first` and `second` give the stored shape and the view of
 * those operands; a lone operand takes `only`, or else `first`.
 */
export const layouts = {
  contiguous: { shape: vector, first: plain },
  matrix: { shape: matrixShape, first: plain },
  'odd offset': { shape: vector, first: (shape) => [shape, { skip: 1 }] },
  'step 2': { shape: vector, first: stepped },
  interleaved: { shape: vector, first: stepped, second: stepped },
  reversed: { shape: vector, first: (shape) => [shape, { slice: [shape.at(-1) - 1, null, -1] }] },
  transposed: { shape: matrixShape, first: (shape) => [shape.toReversed(), { transposed: true }] },
  'rows of 3': {
    shape: (size) => [Math.ceil(size / 3), 3],
    first: ([rows]) => [[rows, 4], { slice: [0, 3, 1] }],
  },
  broadcast: {
    shape: matrixShape,
    first: plain,
    second: ([, columns]) => [[columns]],
    only: (shape) => [[shape[1]], { broadcast: shape }],
  },
  'column broadcast': { shape: matrixShape, first: plain, second: ([rows]) => [[rows, 1]] },
};

/** The operand that a case has in a position ('first', 'second' or 'only'). */
export function operandOf(spec, position, { dtype = spec.dtype, shape, ...contents } = {}) {
  const layout = layouts[spec.layout];
  const arrange = layout[position] ?? (position === 'only' ? layout.first : plain);
  const [stored, view] = arrange(shape ?? layout.shape(spec.size));
  return operand(dtype, stored, { data: spec.data, shared: spec.shared, ...view, ...contents });
}
