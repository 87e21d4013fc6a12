// Recognising typed arrays by their internal slots, which works across realms.
import { code, type DType, dtypeCode } from '../dtypes.ts';
import { Float16Array } from '../float16.ts';

/** A real typed array, of any class. */
export interface Storage extends ArrayBufferView {
  readonly length: number;
  /** Between arrays of one class this is a plain copy of the bytes. */
  set(source: never, offset?: number): void;
}

export interface StorageClass {
  new (length: number): Storage;
  new (buffer: ArrayBufferLike, byteOffset: number, length?: number): Storage;
  readonly BYTES_PER_ELEMENT: number;
}

/** Indexed by `Kind.index`. */
export const kinds: Kind[] = [];

/** One class of typed array. */
export class Kind {
  readonly index: number = kinds.push(this) - 1;
  readonly make: StorageClass;
  readonly dtype: number;
  readonly size: number;
  /** All of the module's memory as this class, and the part of it that was last written out. */
  memory: Storage | undefined;
  lastTile: Storage | undefined;
  lastAddress = 0;
  lastLength = 0;

  constructor(make: StorageClass, dtype: number) {
    this.make = make;
    this.dtype = dtype;
    this.size = make.BYTES_PER_ELEMENT;
  }
}

const uint8 = new Kind(Uint8Array, code.uint8);
const clamped = new Kind(Uint8ClampedArray, code.uint8);
const int8 = new Kind(Int8Array, code.int8);
const uint16 = new Kind(Uint16Array, code.uint16);
const int16 = new Kind(Int16Array, code.int16);
const uint32 = new Kind(Uint32Array, code.uint32);
const int32 = new Kind(Int32Array, code.int32);
const uint64 = new Kind(BigUint64Array, code.uint64);
const int64 = new Kind(BigInt64Array, code.int64);
const float16 = new Kind(Float16Array as unknown as StorageClass, code.float16);
const float32 = new Kind(Float32Array, code.float32);
const float64 = new Kind(Float64Array, code.float64);

/** What each dtype's elements are allocated as. Narrow floats are kept as their bit patterns. */
// biome-ignore format: in the order of `dtypes`
export const storageKinds: readonly Kind[] = [
  uint8, uint8, int8, uint16, int16, uint32, int32, uint64, int64,
  uint8, uint8, uint16, uint16, float32, float64, float32, float64,
];

export const itemSizes: readonly number[] = storageKinds.map(
  (kind, dtype) => kind.size * (dtype >= code.complex64 ? 2 : 1),
);

export const unsignedKinds: Readonly<Record<number, Kind>> = {
  1: uint8,
  2: uint16,
  4: uint32,
  8: uint64,
};

/** The bytes that one element of the dtype takes. */
export function itemSize(dtype: DType): number {
  return itemSizes[dtypeCode('itemSize', dtype)];
}

const prototype: Uint8Array = Object.getPrototypeOf(Uint8Array.prototype);

const tagOf = Object.getOwnPropertyDescriptor(prototype, Symbol.toStringTag)?.get as () => unknown;
const isView = ArrayBuffer.isView;

/** Undefined for anything but a real typed array. */
export function kindOf(value: unknown): Kind | undefined {
  if (!isView(value)) return undefined;
  // biome-ignore format: one line a class
  switch (tagOf.call(value)) {
    case undefined: return undefined;
    case 'Float32Array': return float32;
    case 'Uint16Array': return uint16;
    case 'Float16Array': return float16;
    case 'Uint8Array': return uint8;
    case 'Float64Array': return float64;
    case 'Int32Array': return int32;
    case 'Int16Array': return int16;
    case 'Int8Array': return int8;
    case 'Uint32Array': return uint32;
    case 'Uint8ClampedArray': return clamped;
    case 'BigInt64Array': return int64;
    default: return uint64;
  }
}

export function checkAttached(caller: string, buffer: ArrayBufferLike): void {
  try {
    new Uint8Array(buffer, 0, 0);
  } catch {
    throw new TypeError(
      `${caller}: the buffer is detached, as it is after a transfer or when WebAssembly memory grows; use a live one`,
    );
  }
}

export function shrunk(caller: string): RangeError {
  return new RangeError(
    `${caller}: the buffer has shrunk, and the view now reaches outside it; make the view again`,
  );
}

/** An array that has lost its memory reports a length of 0, which must not pass for empty. */
export function checkReallyEmpty(caller: string, array: Storage): void {
  try {
    prototype.keys.call(array);
  } catch {
    checkAttached(caller, array.buffer);
    throw shrunk(caller);
  }
}
