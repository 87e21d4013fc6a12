// The shapes of reductions and softmax: their types, and the call behind every reduction.
import { checkFlag, checkInteger, checkIntegers, checkOptions } from '../arguments.ts';
import { type Prepared, prepare } from '../arrays/operand.ts';
import { memoryView } from '../arrays/view.ts';
import { type ComplexDType, code, type DType, dtypeCode, type FloatDType } from '../dtypes.ts';
import * as call from '../runtime/call.ts';
import { Tensor } from '../tensor.ts';
import type {
  DTypeOf,
  DTypeOr,
  Fractional,
  Operand,
  Out,
  OutOr,
  Scalar,
  ValueOf,
  Widened,
} from '../types.ts';
import { type asMethod, named } from './signatures.ts';

type Axis = number | readonly number[];

export interface ReduceOptions<A = Axis, K = boolean, D = DType> {
  /** One axis or a list, negative from the end. By default it is all of them. */
  axis?: A;
  /** Leaves the reduced axes in the result, with length 1. */
  keepDims?: K;
  /** Leaves NaN out. */
  skipNaN?: boolean;
  /** The result's dtype. It is rounded, or wrapped, once at the end. */
  dtype?: D;
}

export interface VarianceOptions<A = Axis, K = boolean, D = DType> extends ReduceOptions<A, K, D> {
  /** Taken from the count that is divided by: 1 gives the sample variance. */
  ddof?: number;
}

export interface SoftmaxOptions<O = Out, D = FloatDType> {
  /** The last by default. */
  axis?: number;
  /** The result's dtype. */
  dtype?: D;
  /** Receives the result, and is returned. It may overlap the input in any way. */
  out?: O;
}

type Statistic<T extends DType> = T extends 'complex64'
  ? 'float32'
  : T extends ComplexDType
    ? 'float64'
    : Widened<Fractional<T>>;

/** The dtype of each family's result as a tensor. */
interface Results<T extends DType> {
  sum: T extends FloatDType | ComplexDType
    ? Widened<T>
    : T extends `u${string}`
      ? 'uint64'
      : 'int64';
  mean: Widened<Fractional<T>>;
  spread: Statistic<T>;
  norm: Statistic<T>;
  extreme: T;
  index: 'int32';
  truth: 'bool';
}

type Family = keyof Results<DType>;

type Value<F extends Family, T extends DType, D> = F extends 'index'
  ? number
  : [D] extends [DType]
    ? ValueOf<D>
    : F extends 'sum'
      ? ValueOf<T extends 'bool' ? 'int32' : T>
      : ValueOf<Results<T>[F]>;

type Reduced<F extends Family, T extends DType, A, K, D> = A extends Axis
  ? Tensor<DTypeOr<D, Results<T>[F]>>
  : K extends true
    ? Tensor<DTypeOr<D, Results<T>[F]>>
    : Value<F, T, D>;

type OptionsOf<F, A, K, D> = F extends 'spread' ? VarianceOptions<A, K, D> : ReduceOptions<A, K, D>;

export interface Reduction<F extends Family> {
  <
    X extends Operand,
    A extends Axis | undefined = undefined,
    K extends boolean | undefined = undefined,
    D extends DType | undefined = undefined,
  >(
    x: X,
    options?: OptionsOf<F, A, K, D>,
  ): Reduced<F, DTypeOf<X>, A, K, D>;
  readonly [asMethod]?: ['reduction', F];
}

export interface Softmax {
  <
    X extends Operand,
    O extends Out | undefined = undefined,
    D extends FloatDType | undefined = undefined,
  >(
    x: X,
    options?: SoftmaxOptions<O, D>,
  ): OutOr<O, DTypeOr<D, Statistic<DTypeOf<X>>>>;
  readonly [asMethod]?: ['softmax', unknown];
}

export interface ReductionMethods<T extends DType, F> {
  reduction: <
    A extends Axis | undefined = undefined,
    K extends boolean | undefined = undefined,
    D extends DType | undefined = undefined,
  >(
    options?: OptionsOf<F, A, K, D>,
  ) => Reduced<F & Family, T, A, K, D>;
  softmax: <O extends Out | undefined = undefined, D extends FloatDType | undefined = undefined>(
    options?: SoftmaxOptions<O, D>,
  ) => OutOr<O, DTypeOr<D, Statistic<T>>>;
}

/** In the order of the C++ enum `Reduction`. */
const names = 'sum mean variance std norm min max argmin argmax any all'.split(' ');
const reduceOptions = ['axis', 'keepDims', 'skipNaN', 'dtype'] as const;
const varianceOptions = [...reduceOptions, 'ddof'] as const;

function has64Bits(source: Prepared): boolean {
  if (!call.isView(source)) return typeof source === 'bigint';
  return source.dtype === code.int64 || source.dtype === code.uint64;
}

/** @internal */
export function reduction<F extends Family>(name: string): Reduction<F> {
  const index = names.indexOf(name);
  const allowed = name === 'variance' || name === 'std' ? varianceOptions : reduceOptions;
  const pairwise = name === 'min' || name === 'max';

  return named(name, (x: unknown, options?: VarianceOptions): Tensor | Scalar => {
    if (pairwise && options !== undefined && memoryView(name, options)) {
      throw new TypeError(
        `${name}: takes one array and options such as {axis}; to compare two arrays, use ${name}imum`,
      );
    }
    const source = prepare(name, x);
    const { axis, keepDims, skipNaN, dtype, ddof = 0 } = checkOptions(name, options, allowed);
    const axes =
      axis === undefined
        ? axis
        : checkIntegers(name, '`axis`', Array.isArray(axis) ? axis : [axis]);
    const module = call.begin(name);
    call.put(index);
    call.putOperand(source);
    call.putList(axes);
    call.putFlag(checkFlag(name, 'keepDims', keepDims));
    call.putFlag(checkFlag(name, 'skipNaN', skipNaN));
    call.putOptional(dtype === undefined ? dtype : dtypeCode(name, dtype));
    call.put(checkInteger(name, '`ddof`', ddof));
    if (axes || keepDims) return new Tensor(call.invokeForView(module.reduce));
    call.invoke(module.reduce);
    const value = call.takeScalar(call.take());
    call.end();
    if (typeof value !== 'bigint' || dtype !== undefined || has64Bits(source)) return value;
    if (Number.isSafeInteger(Number(value))) return Number(value);
    throw new RangeError(
      `${name}: the total, ${value}, is too large for a number; pass dtype: 'int64' for a bigint`,
    );
  });
}
