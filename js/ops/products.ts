// Inner and matrix products.
import { checkOptions } from '../arguments.ts';
import { prepare, prepareOut } from '../arrays/operand.ts';
import { type DType, dtypeCode, type FloatDType } from '../dtypes.ts';
import * as call from '../runtime/call.ts';
import { Tensor } from '../tensor.ts';
import type {
  ArrayInput,
  DTypeOf,
  DTypeOr,
  Out,
  OutOr,
  Promoted,
  Scalar,
  ValueOf,
  Widened,
} from '../types.ts';

export interface MatmulOptions<O = Out, D = DType> {
  /** Receives the result, and is returned. It may overlap the operands in any way. */
  out?: O;
  /** The result's. With float64, the arithmetic is in float64 too. */
  dtype?: D;
}

type Summed<D extends DType> = D extends `uint${string}`
  ? 'uint64'
  : D extends `int${string}` | 'bool'
    ? 'int64'
    : Widened<D>;

type AreFloats<A, B, Then, Otherwise> = [DTypeOf<A> | DTypeOf<B>] extends [FloatDType]
  ? Then
  : Otherwise;

type Dot<A, B> = AreFloats<A, B, number, ValueOf<Exclude<Promoted<A, B>, 'bool'> | 'uint8'>>;

type Product<A, B, O, D> = OutOr<
  O,
  DTypeOr<D, AreFloats<A, B, Widened<DTypeOf<A> | DTypeOf<B>>, Summed<Promoted<A, B>>>>
>;

/** These functions as methods of a `Tensor<T>`. */
export interface ProductMethods<T extends DType> {
  /** The inner product with another vector, as a JS value. */
  dot<B extends ArrayInput>(b: B): Dot<{ dtype: T }, B>;
  /** The matrix product, with NumPy's rules for vectors and batches. */
  matmul<
    B extends ArrayInput,
    O extends Out | undefined = undefined,
    D extends DType | undefined = undefined,
  >(b: B, options?: MatmulOptions<O, D>): Product<{ dtype: T }, B, O, D>;
}

const matmulOptions = ['out', 'dtype'] as const;

/**
 * The inner product of two vectors, as a JS value: a bigint where they promote to a 64-bit integer.
 * Complex values are not conjugated.
 */
export function dot<A extends ArrayInput, B extends ArrayInput>(a: A, b: B): Dot<A, B>;
export function dot(a: unknown, b: unknown): Scalar {
  const left = prepare('dot', a);
  const right = prepare('dot', b);
  const module = call.begin('dot');
  call.putOperand(left);
  call.putOperand(right);
  call.invoke(module.dot);
  call.end();
  return call.takeScalar(call.take());
}

/**
 * The matrix product, with NumPy's rules for vectors and batches. Narrow floats give float32, and
 * integers 64 bits, unless `dtype` or `out` asks for another.
 */
export function matmul<
  A extends ArrayInput,
  B extends ArrayInput,
  O extends Out | undefined = undefined,
  D extends DType | undefined = undefined,
>(a: A, b: B, options?: MatmulOptions<O, D>): Product<A, B, O, D>;
export function matmul(a: unknown, b: unknown, options?: MatmulOptions): Out {
  const left = prepare('matmul', a);
  const right = prepare('matmul', b);
  const { out, dtype } = checkOptions('matmul', options, matmulOptions);
  const target = prepareOut('matmul', out);
  const module = call.begin('matmul');
  call.putOperand(left);
  call.putOperand(right);
  call.putOut(target);
  call.putOptional(dtype === undefined ? dtype : dtypeCode('matmul', dtype));
  if (out === undefined) return new Tensor(call.invokeForView(module.matmul));
  call.invoke(module.matmul);
  call.end();
  return out;
}
