// Makes each operation a method of Tensor.
import type { DType } from '../dtypes.ts';
import { Tensor } from '../tensor.ts';
import * as operations from './index.ts';
import type { asMethod, MethodSignatures } from './signatures.ts';

type Operations = typeof operations;

type MethodOf<F, T extends DType> = F extends { readonly [asMethod]?: [infer Name, infer Detail] }
  ? MethodSignatures<T, Detail>[Name & keyof MethodSignatures<T, Detail>]
  : never;

export type Methods<T extends DType> = {
  [Name in keyof Operations]: MethodOf<Operations[Name], T>;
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
