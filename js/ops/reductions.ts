// The reductions, and softmax. Without `axis` or `keepDims` a reduction gives a JS value.
import { checkInteger, checkOptions } from '../arguments.ts';
import { prepare, prepareOut } from '../arrays/operand.ts';
import { dtypeCode } from '../dtypes.ts';
import * as call from '../runtime/call.ts';
import { Tensor } from '../tensor.ts';
import { type Reduction, reduction, type Softmax, type SoftmaxOptions } from './reduce.ts';
import { named } from './signatures.ts';

/** The total. Floats are added in float64, and integers in 64 bits. */
export const sum: Reduction<'sum'> = reduction('sum');
/** The average, which is NaN for no values. */
export const mean: Reduction<'mean'> = reduction('mean');
/** The squared distances from the mean, added up and divided by their count less `ddof`. */
export const variance: Reduction<'spread'> = reduction('variance');
/** The standard deviation: the square root of the variance. */
export const std: Reduction<'spread'> = reduction('std');
/** The Euclidean length, which overflows only if the result itself does. */
export const norm: Reduction<'norm'> = reduction('norm');
/** The smallest value. NaN wins, and -0 is below +0. */
export const min: Reduction<'extreme'> = reduction('min');
/** The largest value. NaN wins, and +0 is above -0. */
export const max: Reduction<'extreme'> = reduction('max');
/** The index of the first NaN, else of the first smallest value; row-major over several axes. */
export const argmin: Reduction<'index'> = reduction('argmin');
/** The index of the first NaN, else of the first largest value; row-major over several axes. */
export const argmax: Reduction<'index'> = reduction('argmax');
/** Whether some value is nonzero, as NaN is. */
export const any: Reduction<'truth'> = reduction('any');
/** Whether every value is nonzero, as NaN is. */
export const all: Reduction<'truth'> = reduction('all');

const softmaxOptions = ['axis', 'dtype', 'out'] as const;

/** `exp(x)` divided by its sum along one axis, in the dtype of a mean. It cannot overflow. */
export const softmax: Softmax = named('softmax', (x: unknown, options?: SoftmaxOptions) => {
  const caller = 'softmax';
  const source = prepare(caller, x);
  const { axis = -1, dtype, out } = checkOptions(caller, options, softmaxOptions);
  const target = prepareOut(caller, out);
  const module = call.begin(caller);
  call.putOperand(source);
  call.put(checkInteger(caller, '`axis`', axis));
  call.putOptional(dtype === undefined ? dtype : dtypeCode(caller, dtype));
  call.putOut(target);
  const view = call.invokeForView(module.softmax);
  return out ?? new Tensor(view);
});
