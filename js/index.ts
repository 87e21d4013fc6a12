import { addMethods } from './ops/methods.ts';

export { itemSize } from './arrays/typed.ts';
export type { DecodeOptions, EncodeOptions, RoundingReport } from './codec.ts';
export { decode, encode, roundingReport } from './codec.ts';
export type { BufferOptions } from './create.ts';
export { concat, fromBuffer, full, isTensor, stack, tensor, zeros } from './create.ts';
export type {
  Casting,
  ComplexDType,
  DType,
  FloatDType,
  IntegerDType,
  NarrowDType,
} from './dtypes.ts';
export { dtypes } from './dtypes.ts';
export { Float16Array } from './float16.ts';
export type { ElementwiseOptions } from './ops/evaluate.ts';
export { expr } from './ops/expr.ts';
export * from './ops/index.ts';
export type { SortOptions, Topk, TopkOptions } from './ops/order.ts';
export type { MatmulOptions } from './ops/products.ts';
export type { ReduceOptions, SoftmaxOptions, VarianceOptions } from './ops/reduce.ts';
export type { FloatInfo, IntegerInfo } from './queries.ts';
export { canCast, finfo, iinfo, resultType } from './queries.ts';
export { moduleMemoryBytes, useCompiledModule } from './runtime/load.ts';
export type { Explanation, SaturateOption } from './scalars.ts';
export { explain, format, fromBits, roundTo, toBits } from './scalars.ts';
export type { CastOptions, Range, Tensor } from './tensor.ts';
export type { ArrayInput, Bytes, Complex, Operand, Out, Scalar, TypedArray } from './types.ts';

addMethods();
