// Cuts a stored tensor into pieces small enough to hold, whatever its size and order.
import { itemSize, type Tensor } from 'demifloat';
import type { ByteSource } from './reading.ts';
import { product, type StoredTensor, storedTensor } from './stored.ts';

export interface Piece {
  /** Flat, contiguous and little-endian. The next piece may reuse its memory. */
  values: Tensor;
  /** `values` holds one run of equal length for each start, the row-major index of that run. */
  starts: number[];
}

/** Reads the elements' bytes, counting positions from the first element. */
export type ReadElements = ByteSource['read'];

/** Small enough to stay in the processor's cache through several passes. */
const ROW_MAJOR_PIECE = 2 ** 18;
/** A column-major piece is about this long both ways, so that reads and writes both stay long. */
const SIDE = 2 ** 10;

/** Whether the tensor is stored in another order than row-major. */
export function isTransposed({ fortranOrder, shape }: StoredTensor): boolean {
  return Boolean(fortranOrder) && shape.filter((length) => length > 1).length > 1;
}

/** The lengths of a box that is long on the first axes, as stored, and on the last, as written. */
function transposingBox(shape: readonly number[]): number[] {
  const box = shape.map(() => 1);
  const grow = (axes: number[], budget: number) => {
    for (const axis of axes) {
      const room = Math.floor(budget / (product(box) / box[axis]));
      box[axis] = Math.min(shape[axis], Math.max(box[axis], room));
      if (box[axis] < shape[axis]) return;
    }
  };
  const axes = [...shape.keys()];
  grow(axes, SIDE);
  grow(axes.toReversed(), SIDE * SIDE);
  grow(axes, SIDE * SIDE);
  return box;
}

function* corners(shape: readonly number[], box: readonly number[]): Generator<number[]> {
  if (shape.length === 0) {
    yield [];
    return;
  }
  for (let start = 0; start < shape[0]; start += box[0]) {
    for (const rest of corners(shape.slice(1), box.slice(1))) yield [start, ...rest];
  }
}

/** The row-major indices at which the contiguous runs of a box start. */
function runStarts(shape: readonly number[], corner: number[], box: number[]): number[] {
  const runAxis = box.findLastIndex((length, axis) => length < shape[axis]);
  return shape.reduce(
    (starts, length, axis) =>
      starts.flatMap((start) =>
        Array.from(
          { length: axis < runAxis ? box[axis] : 1 },
          (_, step) => start * length + corner[axis] + step,
        ),
      ),
    [0],
  );
}

/** Pairs each start, as a position in bytes, with its equal share of `bytes`. */
export function runsOf(bytes: Uint8Array, starts: number[], size: number): [Uint8Array, number][] {
  const length = bytes.length / starts.length;
  return starts.map((start, run) => [
    bytes.subarray(run * length, (run + 1) * length),
    start * size,
  ]);
}

/** Row-major tensors are read in order; only transposed ones need random access. */
export async function* readPieces(stored: StoredTensor, read: ReadElements): AsyncGenerator<Piece> {
  const count = product(stored.shape);
  if (count === 0) return;
  const transposed = isTransposed(stored);
  const shape = transposed ? stored.shape : [count];
  const fullBox = transposed ? transposingBox(shape) : [Math.min(count, ROW_MAJOR_PIECE)];
  const size = itemSize(stored.dtype);
  const buffer = new Uint8Array(product(fullBox) * size);

  for (const corner of corners(shape, fullBox)) {
    const box = fullBox.map((length, axis) => Math.min(length, shape[axis] - corner[axis]));
    const bytes = buffer.subarray(0, product(box) * size);
    const storedStarts = runStarts(shape.toReversed(), corner.toReversed(), box.toReversed());
    await Promise.all(runsOf(bytes, storedStarts, size).map((run) => read(...run)));
    const values = storedTensor({ ...stored, shape: box }, bytes);
    yield { values: values.contiguous().reshape([-1]), starts: runStarts(shape, corner, box) };
  }
}
