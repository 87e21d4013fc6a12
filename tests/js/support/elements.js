// Between JS values and stored elements, without the library's casts.
import { fromBuffer } from 'demifloat';
import { COMPLEX, STORAGE } from './dtypes.js';
import { FORMATS, nearestBits } from './rounding.js';

export function mapped(values, transform) {
  const results = new Array(values.length);
  for (let i = 0; i < values.length; i++) results[i] = transform(values[i], i);
  return results;
}

export const range = (length) => mapped({ length }, (_, i) => i);
export const sizeOf = (shape) => shape.reduce((size, extent) => size * extent, 1);

export function store(values, dtype) {
  const Storage = STORAGE[dtype];
  if (dtype in FORMATS) return new Storage(mapped(values, (value) => nearestBits(value, dtype)));
  if (dtype.endsWith('int64')) return new Storage(mapped(values, BigInt));
  if (!COMPLEX.includes(dtype)) return new Storage(values);
  return new Storage([...values].flatMap((z) => (typeof z === 'object' ? [z.re, z.im] : [z, 0])));
}

/** The values in a view's bytes, of the kinds that `toArray` gives. */
export function load(view, dtype) {
  const { buffer, byteOffset, byteLength } = view;
  const stored = new STORAGE[dtype](new Uint8Array(buffer, byteOffset, byteLength).slice().buffer);
  if (dtype === 'bool') return mapped(stored, (byte) => byte !== 0);
  if (COMPLEX.includes(dtype)) {
    const length = stored.length / 2;
    return mapped({ length }, (_, i) => ({ re: stored[2 * i], im: stored[2 * i + 1] }));
  }
  const table = FORMATS[dtype]?.values;
  return mapped(stored, table ? (bits) => table[bits] : (value) => value);
}

export function make(dtype, values, shape = [values.length]) {
  return fromBuffer(store(values, dtype), dtype, { shape });
}

export const valuesOf = (tensor) => load(tensor.contiguous().bytes, tensor.dtype);

/** Every bit pattern of a dtype of one or two bytes, in order. */
export function everyPattern(dtype) {
  return new STORAGE[dtype](range(256 ** STORAGE[dtype].BYTES_PER_ELEMENT));
}

const maker = (dtype) => (values, shape) => make(dtype, values, shape);
export const bool = maker('bool');
export const u8 = maker('uint8');
export const i8 = maker('int8');
export const i32 = maker('int32');
export const u64 = maker('uint64');
export const i64 = maker('int64');
export const f16 = maker('float16');
export const bf16 = maker('bfloat16');
export const f32 = maker('float32');
export const f64 = maker('float64');
export const c64 = maker('complex64');
export const c128 = maker('complex128');
export const complex = (re, im = 0) => ({ re, im });
