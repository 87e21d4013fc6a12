// Sorting and selection. All are stable, take -0 and +0 as equal, and take NaN as the largest.
import { checkFlag, checkInteger, checkOptions } from '../arguments.ts';
import { prepare } from '../arrays/operand.ts';
import type { DType } from '../dtypes.ts';
import * as call from '../runtime/call.ts';
import { Tensor } from '../tensor.ts';
import type { ArrayInput, DTypeOf } from '../types.ts';

export interface SortOptions {
  /** The last by default. */
  axis?: number;
}

export interface TopkOptions extends SortOptions {
  /** False selects the smallest values. */
  largest?: boolean;
}

export interface Topk<D extends DType = DType> {
  values: Tensor<D>;
  /** Where the values are along the axis. */
  indices: Tensor<'int32'>;
}

/** These functions as methods of a `Tensor<D>`. */
export interface OrderMethods<D extends DType> {
  /** A copy in ascending order along an axis, with NaN last. */
  sort(options?: SortOptions): Tensor<D>;
  /** The indices that sort it along an axis. Equal values keep their order. */
  argsort(options?: SortOptions): Tensor<'int32'>;
  /** The `k` largest values along an axis, best first, and their indices. */
  topk(k: number, options?: TopkOptions): Topk<D>;
}

const sortOptions = ['axis'] as const;
const topkOptions = ['axis', 'largest'] as const;

/** Leaves the values, then the indices, to be taken, of which `caller` decides what it wants. */
function order(caller: string, x: unknown, axis = -1, k?: number, isDescending = false): void {
  const operand = prepare(caller, x);
  const module = call.begin(caller);
  call.putOperand(operand);
  call.put(checkInteger(caller, '`axis`', axis));
  call.putOptional(k);
  call.putFlag(isDescending);
  call.putFlag(caller !== 'argsort');
  call.putFlag(caller !== 'sort');
  call.invoke(module.order);
}

function takeLast<D extends DType>(): Tensor<D> {
  const view = call.takeView();
  call.end();
  return new Tensor(view);
}

/** A copy in ascending order along an axis, with NaN last. */
export function sort<X extends ArrayInput>(x: X, options?: SortOptions): Tensor<DTypeOf<X>> {
  order('sort', x, checkOptions('sort', options, sortOptions).axis);
  return takeLast();
}

/** The indices that sort `x` along an axis. Equal values keep their order. */
export function argsort(x: ArrayInput, options?: SortOptions): Tensor<'int32'> {
  order('argsort', x, checkOptions('argsort', options, sortOptions).axis);
  return takeLast();
}

/**
 * The `k` largest values along an axis, best first, and their indices. NaN counts as the largest,
 * and the lower index wins a tie.
 */
export function topk<X extends ArrayInput>(
  x: X,
  k: number,
  options?: TopkOptions,
): Topk<DTypeOf<X>> {
  const { axis, largest } = checkOptions('topk', options, topkOptions);
  order(
    'topk',
    x,
    axis,
    checkInteger('topk', '`k`', k),
    checkFlag('topk', 'largest', largest, true),
  );
  return { values: new Tensor(call.takeView()), indices: takeLast() };
}
