// The dtypes, described without the library's help.

/** The typed array that holds each dtype's elements; bit patterns for the narrow floats. */
export const STORAGE = {
  bool: Uint8Array,
  uint8: Uint8Array,
  int8: Int8Array,
  uint16: Uint16Array,
  int16: Int16Array,
  uint32: Uint32Array,
  int32: Int32Array,
  uint64: BigUint64Array,
  int64: BigInt64Array,
  float8_e4m3fn: Uint8Array,
  float8_e5m2: Uint8Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
  complex64: Float32Array,
  complex128: Float64Array,
};

export function kindOf(dtype) {
  return /bool|int|float|complex/.exec(dtype)[0];
}

export const ALL = Object.keys(STORAGE);
export const NARROW = ['float16', 'bfloat16', 'float8_e4m3fn', 'float8_e5m2'];
export const INTEGERS = ALL.filter((dtype) => kindOf(dtype) === 'int');
export const FLOATS = ALL.filter((dtype) => kindOf(dtype) === 'float');
export const COMPLEX = ['complex64', 'complex128'];
export const REAL = ALL.filter((dtype) => !COMPLEX.includes(dtype));

export function bytesOf(dtype) {
  return STORAGE[dtype].BYTES_PER_ELEMENT * (COMPLEX.includes(dtype) ? 2 : 1);
}

/** The least and greatest value of an integer dtype, as bigints. */
export function rangeOf(dtype) {
  const count = 1n << BigInt(8 * bytesOf(dtype));
  return dtype.startsWith('u') ? [0n, count - 1n] : [-count / 2n, count / 2n - 1n];
}
