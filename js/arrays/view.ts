import { isFloat16Array } from '@petamoriken/float16';
import { code } from '../dtypes.ts';
import {
  checkAttached,
  checkReallyEmpty,
  itemSizes,
  type Kind,
  kindOf,
  type Storage,
  shrunk,
  unsignedKinds,
} from './typed.ts';

/** The key of a Tensor's view. It is registered, so that both module formats agree on it. */
export const viewKey: unique symbol = Symbol.for('demifloat.view');

const unitStride: readonly number[] = [1];

/** Elements of `dtype` in the bytes of `storage`, whose own class does not matter. */
export interface View {
  readonly storage: Storage;
  /** The index of the storage's kind; an object would belong to one module format. */
  readonly kind: number;
  /** The length of `storage` when the layout was checked against it. */
  readonly length: number;
  readonly dtype: number;
  readonly shape: readonly number[];
  readonly strides: readonly number[];
  readonly offset: number;
  /** False for a copy that its user believes to be their own buffer. */
  isWritable: boolean;
}

/** Every view is made here, so that the engine sees one shape of object. */
export function makeView(
  storage: Storage,
  kind: number,
  length: number,
  dtype: number,
  shape: readonly number[],
  strides: readonly number[] = unitStride,
  offset = 0,
): View {
  return { storage, kind, length, dtype, shape, strides, offset, isWritable: true };
}

/**
 * Stands where there is no view. While it lives, V8 lays views out for lengths and offsets that are
 * doubles. Otherwise it starts with small integers and, once it meets a double, converts every view
 * that optimised code makes, which doubles the cost of a small call.
 */
export const noView: View = makeView(new Uint8Array(0), 0, 2 ** 32, 0, [], [], 2 ** 32);

/** The same elements under another dtype of their size. */
export function retyped(view: View, dtype: number): View {
  const { storage, kind, length, shape, strides, offset } = view;
  return makeView(storage, kind, length, dtype, shape, strides, offset);
}

export const sizeOf = (view: View): number => view.shape.reduce((size, n) => size * n, 1);

/** Throws if the storage has lost memory since the view was made. */
export function checkIntact(caller: string, view: View): void {
  const { length } = view.storage;
  if (length === 0) checkReallyEmpty(caller, view.storage);
  if (length < view.length) throw shrunk(caller);
}

export function tensorView(value: unknown): View | undefined {
  return (value as { [viewKey]?: View } | null | undefined)?.[viewKey];
}

/** All of an array as a vector of `dtype`, whose elements need not be the array's own size. */
export function wholeArray(array: Storage, kind: Kind, dtype = kind.dtype): View {
  const { length } = array;
  const count = dtype === kind.dtype ? length : (length * kind.size) / itemSizes[dtype];
  return makeView(array, kind.index, length, dtype, [count]);
}

/** The view of a Tensor or of a typed array, the ponyfilled Float16Array included. */
export function memoryView(caller: string, value: unknown): View | undefined {
  const kind = kindOf(value);
  if (kind !== undefined) return wholeArray(value as Storage, kind);
  const view = tensorView(value);
  if (view !== undefined || !isFloat16Array(value)) return view;
  const { buffer, byteOffset, length } = value;
  checkAttached(caller, buffer);
  return wholeArray(new Uint16Array(buffer, byteOffset, length), unsignedKinds[2], code.float16);
}
