// Raw bytes as elements of a dtype.
import { dtypes, isComplex, isIntegral } from '../dtypes.ts';
import { show, wrongKind } from '../errors.ts';
import {
  checkAttached,
  itemSizes,
  type Kind,
  kindOf,
  type Storage,
  shrunk,
  storageKinds,
} from './typed.ts';
import { memoryView, tensorView, type View, wholeArray } from './view.ts';

function windowOf(caller: string, view: ArrayBufferView): Storage {
  checkAttached(caller, view.buffer);
  try {
    return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  } catch {
    throw shrunk(caller);
  }
}

/** A real typed array over exactly the bytes that `value` stands for. */
function storageOf(caller: string, name: string, value: unknown, dtype: number): Storage {
  const view = tensorView(value) === undefined ? memoryView(caller, value) : undefined;
  if (view !== undefined) {
    const isOwn = view.dtype === (isComplex(dtype) ? storageKinds[dtype].dtype : dtype);
    if (isOwn || isIntegral(view.dtype)) return view.storage;
    throw new TypeError(
      `${caller}: ${show(value)} holds values, not ${dtypes[dtype]} bit patterns; convert it with tensor(x).astype('${dtypes[dtype]}'), or pass its bytes as a Uint8Array`,
    );
  }
  if (ArrayBuffer.isView(value)) return windowOf(caller, value);
  if (/^\[object (Shared)?ArrayBuffer]$/.test(Object.prototype.toString.call(value))) {
    checkAttached(caller, value as ArrayBufferLike);
    return new Uint8Array(value as ArrayBufferLike);
  }
  throw wrongKind(caller, `${name} (an ArrayBuffer, a DataView or an integer typed array)`, value);
}

/** All the bytes as a vector of `dtype`, at whatever alignment. Its length may be a fraction. */
export function bytesView(caller: string, name: string, value: unknown, dtype: number): View {
  const kind = kindOf(value);
  if (kind !== undefined && isIntegral(kind.dtype))
    return wholeArray(value as Storage, kind, dtype);
  const storage = storageOf(caller, name, value, dtype);
  return wholeArray(storage, kindOf(storage) as Kind, dtype);
}

export function unevenBytes(caller: string, bytes: number, dtype: number): RangeError {
  return new RangeError(
    `${caller}: ${bytes} bytes are not a whole number of ${dtypes[dtype]} elements, which take ${itemSizes[dtype]} each`,
  );
}

/** `bytesView`, for bytes that must be whole elements. */
export function elementsView(caller: string, name: string, value: unknown, dtype: number): View {
  const view = bytesView(caller, name, value, dtype);
  if (!Number.isInteger(view.shape[0])) throw unevenBytes(caller, view.storage.byteLength, dtype);
  return view;
}
