// Raw bytes as elements of a dtype.
import { dtypes, isComplex, isIntegral } from '../dtypes.ts';
import { show, wrongKind } from '../errors.ts';
import {
  checkAttached,
  itemSizes,
  type Kind,
  kindOf,
  lengthOf,
  type Storage,
  shrunk,
  storageKinds,
} from './typed.ts';
import { checkIntact, memoryView, tensorView, View } from './view.ts';

function windowOf(caller: string, view: ArrayBufferView): Storage {
  checkAttached(caller, view.buffer);
  try {
    return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  } catch {
    throw shrunk(caller);
  }
}

/** A real typed array over exactly the bytes that `value` stands for. */
export function bytesOf(caller: string, value: unknown, dtype: number): Storage {
  const view = tensorView(value) === undefined ? memoryView(caller, value) : undefined;
  if (view !== undefined) {
    const isOwn = view.dtype === (isComplex(dtype) ? storageKinds[dtype].dtype : dtype);
    if (!isOwn && !isIntegral(view.dtype)) {
      throw new TypeError(
        `${caller}: ${show(value)} holds values, not ${dtypes[dtype]} bit patterns; convert it with tensor(x).astype('${dtypes[dtype]}'), or pass its bytes as a Uint8Array`,
      );
    }
    if (view.length === 0) checkIntact(caller, view);
    return view.storage;
  }
  if (ArrayBuffer.isView(value)) return windowOf(caller, value);
  if (/^\[object (Shared)?ArrayBuffer]$/.test(Object.prototype.toString.call(value))) {
    checkAttached(caller, value as ArrayBufferLike);
    return new Uint8Array(value as ArrayBufferLike);
  }
  throw wrongKind(caller, 'bytes (an ArrayBuffer, a DataView or an integer typed array)', value);
}

export function unevenBytes(caller: string, bytes: number, dtype: number): RangeError {
  return new RangeError(
    `${caller}: ${bytes} bytes are not a whole number of ${dtypes[dtype]} elements, which take ${itemSizes[dtype]} each`,
  );
}

/** All the bytes as a flat array of `dtype`, at whatever alignment. */
export function bytesView(caller: string, value: unknown, dtype: number): View {
  const storage = bytesOf(caller, value, dtype);
  const length = lengthOf.call(storage);
  const bytes = length * (kindOf(storage) as Kind).size;
  const count = bytes / itemSizes[dtype];
  if (!Number.isInteger(count)) throw unevenBytes(caller, bytes, dtype);
  return new View(storage, length, dtype, [count]);
}
