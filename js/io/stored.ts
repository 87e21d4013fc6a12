// A tensor as a file describes it.
import { type DType, fromBuffer, itemSize, type Tensor } from 'demifloat';
import { quote } from './errors.ts';

export interface TensorEntry {
  readonly dtype: DType;
  readonly shape: readonly number[];
}

export interface StoredTensor extends TensorEntry {
  /** Where the elements start, in the file or in the archive's member. */
  readonly offset: number;
  readonly bigEndian?: boolean;
  readonly fortranOrder?: boolean;
}

const MAX_DIMENSIONS = 32;

export function product(numbers: readonly number[]): number {
  return numbers.reduce((a, b) => a * b, 1);
}

export function byteLength({ dtype, shape }: TensorEntry): number {
  return product(shape) * itemSize(dtype);
}

export function checkShape(shape: readonly number[]): void {
  if (shape.length > MAX_DIMENSIONS) {
    throw new RangeError(`the shape has ${shape.length} axes, over the limit of ${MAX_DIMENSIONS}`);
  }
  if (!Number.isSafeInteger(product(shape.filter((length) => length > 0)))) {
    throw new RangeError(`corrupted header: the shape [${shape.join(', ')}] is impossibly large`);
  }
}

/** A view on `data` where the library can share it, else a copy that is the caller's to change. */
export function storedTensor(
  { dtype, shape, bigEndian, fortranOrder }: Omit<StoredTensor, 'offset'>,
  data: Uint8Array,
): Tensor {
  const alignment = itemSize(dtype) / (dtype.startsWith('complex') ? 2 : 1);
  const stored = fromBuffer(data, dtype, {
    shape: fortranOrder ? shape.toReversed() : [...shape],
    littleEndian: !bigEndian,
    copy: Boolean(bigEndian) || data.byteOffset % alignment !== 0,
  });
  return fortranOrder ? stored.transpose() : stored;
}

/** The entries for the caller, who may change them without harm. */
export function listEntries(stored: ReadonlyMap<string, TensorEntry>): Map<string, TensorEntry> {
  return new Map(
    Array.from(stored, ([name, { dtype, shape }]) => [name, { dtype, shape: [...shape] }]),
  );
}

export function entryNamed<Entry>(entries: ReadonlyMap<string, Entry>, name: string): Entry {
  const entry = entries.get(name);
  if (entry !== undefined) return entry;
  throw new RangeError(`no tensor is named ${quote(String(name))}; \`entries\` lists the names`);
}
