// Makes each operation a method of Tensor.
import type { DType } from '../dtypes.ts';
import { Tensor } from '../tensor.ts';
import * as operations from './index.ts';
import type { OrderMethods } from './order.ts';
import type { ProductMethods } from './products.ts';
import type { ReductionMethods } from './reduce.ts';
import type { asMethod, MethodSignatures } from './signatures.ts';

type Operations = typeof operations;

type Signatures<T extends DType, Detail> = MethodSignatures<T, Detail> &
  ReductionMethods<T, Detail>;

type MethodOf<F, T extends DType> = F extends { readonly [asMethod]?: [infer Name, infer Detail] }
  ? Signatures<T, Detail>[Name & keyof Signatures<T, Detail>]
  : never;

/** The methods that share no signature with another. */
interface OwnMethods<T extends DType> extends OrderMethods<T>, ProductMethods<T> {}

export type Methods<T extends DType> = OwnMethods<T> & {
  [Name in Exclude<keyof Operations, keyof OwnMethods<T>>]: MethodOf<Operations[Name], T>;
};

/** @internal */
export function addMethods(): void {
  for (const [name, operation] of Object.entries(operations)) {
    const apply = operation as (...operands: unknown[]) => unknown;
    Object.defineProperty(Tensor.prototype, name, {
      value(this: Tensor, first: unknown, second: unknown, third: unknown) {
        return apply(this, first, second, third);
      },
      writable: true,
      configurable: true,
    });
  }
}
