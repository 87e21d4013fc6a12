import { isTensor } from 'demifloat';

/**
 * A parser that asks for byte ranges and is handed them, so that the same code reads bytes in
 * memory synchronously, and a Blob or a file on disk asynchronously.
 */
export type Reading<Result> = Generator<{ start: number; length: number }, Result, Uint8Array>;

/** Random access to a file's bytes. */
export interface ByteSource {
  readonly name?: string;
  readonly size: number;
  /** Fills `into` with the bytes from `position` on. */
  read(into: Uint8Array, position: number): void | Promise<void>;
}

export function* range(start: number, length: number): Reading<Uint8Array> {
  return yield { start, length };
}

export function readFromBytes<Result>(reading: Reading<Result>, bytes: Uint8Array): Result {
  let step = reading.next();
  while (!step.done) {
    const { start, length } = step.value;
    step = reading.next(bytes.subarray(start, start + length));
  }
  return step.value;
}

export async function readFromSource<Result>(
  reading: Reading<Result>,
  source: ByteSource,
): Promise<Result> {
  let step = reading.next();
  while (!step.done) {
    const bytes = new Uint8Array(step.value.length);
    await source.read(bytes, step.value.start);
    step = reading.next(bytes);
  }
  return step.value;
}

/** What is used of a Blob or File, so that the types need neither the DOM's nor Node's. */
export interface BlobLike {
  readonly name?: string;
  readonly size: number;
  slice(start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> };
}

export function isBlob(value: unknown): value is BlobLike {
  const blob = value as Partial<BlobLike> | undefined;
  return typeof blob?.size === 'number' && typeof blob.slice === 'function' && !isTensor(value);
}

export async function blobBytes(
  blob: BlobLike,
  start: number,
  length: number,
): Promise<Uint8Array> {
  return new Uint8Array(await blob.slice(start, start + length).arrayBuffer());
}

export function blobSource(blob: BlobLike): ByteSource {
  return {
    name: blob.name,
    size: blob.size,
    read: async (into, position) => into.set(await blobBytes(blob, position, into.length)),
  };
}
