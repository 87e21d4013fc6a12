// How the benchmark stores each dtype. Nothing here comes from the library under test.
import { minifloat } from './minifloat.js';

export const hasNativeFloat16 = 'Float16Array' in globalThis;

const integer = (Storage, signed) => ({
  kind: 'integer',
  Storage,
  signed,
  big: Storage.BYTES_PER_ELEMENT === 8,
  eps: 0,
});
const float = (Storage, eps, smallestNormal) => ({ kind: 'float', Storage, eps, smallestNormal });
const complex = (part) => ({ ...part, kind: 'complex' });

/** Without a native array class the storage holds bit patterns, which `codec` reads and writes. */
function narrow(Bits, codec, Native) {
  const dtype = float(Native ?? Bits, codec.eps, codec.smallestNormal);
  return { ...dtype, narrow: true, Bits, codec: Native ? undefined : codec };
}

const float32 = float(Float32Array, 2 ** -23, 2 ** -126);
const float64 = float(Float64Array, 2 ** -52, 2 ** -1022);

export const dtypes = {
  float16: narrow(Uint16Array, minifloat(5, 10), globalThis.Float16Array),
  bfloat16: narrow(Uint16Array, minifloat(8, 7)),
  float8_e4m3fn: narrow(Uint8Array, minifloat(4, 3, { finite: true })),
  float8_e5m2: narrow(Uint8Array, minifloat(5, 2)),
  float32,
  float64,
  bool: { kind: 'bool', Storage: Uint8Array, eps: 0 },
  uint8: integer(Uint8Array, false),
  int8: integer(Int8Array, true),
  uint16: integer(Uint16Array, false),
  int16: integer(Int16Array, true),
  uint32: integer(Uint32Array, false),
  int32: integer(Int32Array, true),
  uint64: integer(BigUint64Array, false),
  int64: integer(BigInt64Array, true),
  complex64: complex(float32),
  complex128: complex(float64),
};

export const narrowFloats = Object.keys(dtypes).filter((name) => dtypes[name].narrow);

export const partsOf = (dtype) => (dtypes[dtype].kind === 'complex' ? 2 : 1);

/** The dtype of a result that may be fractional, such as a quotient. */
export const fractional = (dtype) => (dtypes[dtype].eps > 0 ? dtype : 'float64');

/** The dtype of a tensor of sums or products. */
export function accumulated(dtype) {
  const { kind, narrow, signed } = dtypes[dtype];
  if (kind === 'bool' || kind === 'integer') return signed === false ? 'uint64' : 'int64';
  return narrow ? 'float32' : dtype;
}

export const viewAs = (Class, array) =>
  new Class(array.buffer, array.byteOffset, array.byteLength / Class.BYTES_PER_ELEMENT);
