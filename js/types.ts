import type { ComplexDType, DType, FloatDType, NarrowDType } from './dtypes.ts';
import type { Float16Array } from './float16.ts';
import type { Tensor } from './tensor.ts';

export interface Complex {
  re: number;
  im: number;
}

export type Scalar = number | bigint | boolean | Complex;

/** The typed array that holds each dtype's values. */
interface ValueArrays {
  bool: Uint8Array;
  uint8: Uint8Array;
  int8: Int8Array;
  uint16: Uint16Array;
  int16: Int16Array;
  uint32: Uint32Array;
  int32: Int32Array;
  uint64: BigUint64Array;
  int64: BigInt64Array;
  float16: Float16Array;
  float32: Float32Array;
  float64: Float64Array;
  complex64: Float32Array;
  complex128: Float64Array;
}

export type DataOf<D extends DType> = D extends keyof ValueArrays ? ValueArrays[D] : never;

export type BitsOf<D extends DType> = D extends 'bool' | 'uint8' | 'int8' | `float8${string}`
  ? Uint8Array
  : D extends `${string}16`
    ? Uint16Array
    : D extends `${string}32` | 'complex64'
      ? Uint32Array
      : BigUint64Array;

/** One element as a JS value. */
export type ValueOf<D extends DType> = D extends 'bool'
  ? boolean
  : D extends 'int64' | 'uint64'
    ? bigint
    : D extends ComplexDType
      ? Complex
      : number;

export type Nested<T> = T | Nested<T>[];

/** Either kind of Float16Array, whichever one the `lib` in use declares. */
interface AnyFloat16Array {
  readonly [Symbol.toStringTag]: 'Float16Array';
  readonly length: number;
}

export type TypedArray = Exclude<DataOf<DType>, Float16Array> | Uint8ClampedArray | AnyFloat16Array;

/** A tensor of ONNX Runtime. */
export interface OnnxTensor {
  readonly type: string;
  readonly data: unknown;
  readonly dims: readonly number[];
}

export type ArrayInput = Tensor | TypedArray | OnnxTensor | readonly (Scalar | ArrayInput)[];
export type Operand = ArrayInput | Scalar;
export type Bytes = ArrayBufferLike | DataView | TypedArray;
/** Where a result is written. */
export type Out = Tensor | TypedArray;

type TypedDType<Tag> = Tag extends 'Uint8ClampedArray'
  ? 'uint8'
  : Tag extends `Big${infer Name}Array` | `${infer Name}Array`
    ? Extract<Lowercase<Name>, DType>
    : DType;

/** The dtype that an array or scalar has of its own. */
export type DTypeOf<X> = X extends { readonly dtype: infer D extends DType }
  ? D
  : X extends { readonly [Symbol.toStringTag]: infer Tag }
    ? TypedDType<Tag>
    : X extends number | readonly number[] | readonly (readonly number[])[]
      ? 'float64'
      : X extends bigint | readonly bigint[]
        ? 'int64'
        : X extends boolean | readonly boolean[]
          ? 'bool'
          : DType;

type WithScalar<D> = [D] extends [FloatDType | ComplexDType] ? D : DType;

/** The promoted dtype where the types alone settle it, else any. */
export type Promoted<A, B> = [B] extends [number]
  ? WithScalar<DTypeOf<A>>
  : [A] extends [number]
    ? WithScalar<DTypeOf<B>>
    : [DTypeOf<A>, DTypeOf<B>] extends [DTypeOf<B>, DTypeOf<A>]
      ? DTypeOf<A>
      : DType;

/** What fractional results have: float64 for bools and integers. */
export type Fractional<D extends DType> = D extends FloatDType | ComplexDType ? D : 'float64';

/** What sums of floats have as tensors: float32 for the narrow floats. */
export type Widened<D extends DType> = D extends NarrowDType ? 'float32' : D;

/** The `out` that was given, else a new tensor. */
export type OutOr<O, D extends DType> = [O] extends [undefined] ? Tensor<D> : O;

/** The `dtype` that was given, else the usual one. */
export type DTypeOr<Given, Usual extends DType> = [Given] extends [DType] ? Given : Usual;
