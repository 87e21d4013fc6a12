import { isFloat16Array } from '@petamoriken/float16';
import { code } from '../dtypes.ts';
import {
  checkAttached,
  checkReallyEmpty,
  type Kind,
  kindOf,
  lengthOf,
  type Storage,
  shrunk,
} from './typed.ts';

/** The key of a Tensor's view. It is registered, so that both module formats agree on it. */
export const viewKey: unique symbol = Symbol.for('demifloat.view');

const unitStride: readonly number[] = [1];

/** Elements of `dtype` in the bytes of `storage`, whose own class does not matter. */
export class View {
  declare readonly storage: Storage;
  /** The length of `storage` when the layout was checked against it. */
  declare readonly length: number;
  declare readonly dtype: number;
  declare readonly shape: readonly number[];
  declare readonly strides: readonly number[];
  declare readonly offset: number;
  /** False for a copy that its user believes to be their own buffer. */
  declare isWritable: boolean;

  constructor(
    storage: Storage,
    length: number,
    dtype: number,
    shape: readonly number[],
    strides: readonly number[] = unitStride,
    offset = 0,
  ) {
    this.storage = storage;
    this.length = length;
    this.dtype = dtype;
    this.shape = shape;
    this.strides = strides;
    this.offset = offset;
    this.isWritable = true;
  }
}

export const sizeOf = (view: View): number => view.shape.reduce((size, n) => size * n, 1);

/** Throws if the storage has lost memory since the view was made. */
export function checkIntact(caller: string, view: View): void {
  const length = lengthOf.call(view.storage);
  if (length === 0) checkReallyEmpty(caller, view.storage);
  if (length < view.length) throw shrunk(caller);
}

export function tensorView(value: unknown): View | undefined {
  return (value as { [viewKey]?: View } | null | undefined)?.[viewKey];
}

export function wholeArray(array: Storage, kind: Kind): View {
  const length = lengthOf.call(array);
  return new View(array, length, kind.dtype, [length]);
}

/** The view of a Tensor or of a typed array, the ponyfilled Float16Array included. */
export function memoryView(caller: string, value: unknown): View | undefined {
  const kind = kindOf(value);
  if (kind !== undefined) return wholeArray(value as Storage, kind);
  const view = tensorView(value);
  if (view !== undefined || !isFloat16Array(value)) return view;
  const { buffer, byteOffset, length } = value;
  checkAttached(caller, buffer);
  return new View(new Uint16Array(buffer, byteOffset, length), length, code.float16, [length]);
}
