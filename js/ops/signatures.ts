// The shapes of elementwise functions: their types, and the functions made from a name.
import { prepare } from '../arrays/operand.ts';
import type { DType } from '../dtypes.ts';
import type { Tensor } from '../tensor.ts';
import type { DTypeOf, DTypeOr, Fractional, Operand, Out, OutOr, Promoted } from '../types.ts';
import { type ElementwiseOptions, evaluate, type Operation, operationsByName } from './evaluate.ts';

/** How the result's dtype follows from the operands'. */
export type Rule = 'same' | 'fraction' | 'component' | 'bool';

type Yielded<R extends Rule, D extends DType> = {
  same: D;
  fraction: Fractional<D>;
  component: D extends 'complex64' ? 'float32' : D extends 'complex128' ? 'float64' : D;
  bool: 'bool';
}[R];

type MaybeOut = Out | undefined;
type MaybeDType = DType | undefined;
type Result<R extends Rule, O, D, Usual extends DType> = OutOr<O, Yielded<R, DTypeOr<D, Usual>>>;

/** Each signature names its own method's, which `Methods` looks up. No such property exists. */
export declare const asMethod: unique symbol;

export interface Unary<R extends Rule = 'same'> {
  <X extends Operand, O extends MaybeOut = undefined, D extends MaybeDType = undefined>(
    x: X,
    options?: ElementwiseOptions<O, D>,
  ): Result<R, O, D, DTypeOf<X>>;
  readonly [asMethod]?: ['unary', R];
}

/** Comparisons take no `dtype`. */
type BinaryOptions<R, O, D> = ElementwiseOptions<O, R extends 'bool' ? undefined : D>;

export interface Binary<R extends Rule = 'same'> {
  <
    A extends Operand,
    B extends Operand,
    O extends MaybeOut = undefined,
    D extends MaybeDType = undefined,
  >(
    a: A,
    b: B,
    options?: BinaryOptions<R, O, D>,
  ): Result<R, O, D, Promoted<A, B>>;
  readonly [asMethod]?: ['binary', R];
}

/** What the first operand adds to the promotion: itself for `clip`, nothing for `where`. */
type Among<Role, X, A, B> = Role extends 'clip'
  ? Promoted<Tensor<Promoted<X, A>>, B>
  : Promoted<A, B>;

export interface Ternary<Role extends 'clip' | 'where'> {
  <
    X extends Operand,
    A extends Operand,
    B extends Operand,
    O extends MaybeOut = undefined,
    D extends MaybeDType = undefined,
  >(
    x: X,
    a: A,
    b: B,
    options?: ElementwiseOptions<O, D>,
  ): Result<'same', O, D, Among<Role, X, A, B>>;
  readonly [asMethod]?: ['ternary', Role];
}

/** The methods of a `Tensor<T>`, by the marks above. */
export interface MethodSignatures<T extends DType, R> {
  unary: <O extends MaybeOut = undefined, D extends MaybeDType = undefined>(
    options?: ElementwiseOptions<O, D>,
  ) => Result<R & Rule, O, D, T>;
  binary: <B extends Operand, O extends MaybeOut = undefined, D extends MaybeDType = undefined>(
    b: B,
    options?: BinaryOptions<R, O, D>,
  ) => Result<R & Rule, O, D, Promoted<{ dtype: T }, B>>;
  ternary: <
    A extends Operand,
    B extends Operand,
    O extends MaybeOut = undefined,
    D extends MaybeDType = undefined,
  >(
    a: A,
    b: B,
    options?: ElementwiseOptions<O, D>,
  ) => Result<'same', O, D, Among<R, { dtype: T }, A, B>>;
}

/** The formula is looked up on the first call, since importing must not start the module. */
function formulaOf(name: string): number[] {
  const { token, arity } = operationsByName().get(name) as Operation;
  return [...Array(arity).keys(), token];
}

/** @internal */
export function named<F>(name: string, operation: (...operands: never[]) => unknown): F {
  return Object.defineProperty(operation, 'name', { value: name }) as F;
}

/** @internal */
export function unary<R extends Rule>(name: string): Unary<R> {
  let formula: number[] | undefined;
  return named(name, (x: unknown, options?: ElementwiseOptions) => {
    formula ??= formulaOf(name);
    return evaluate(name, formula, [prepare(name, x)], options);
  });
}

/** @internal */
export function binary<R extends Rule>(name: string): Binary<R> {
  let formula: number[] | undefined;
  return named(name, (a: unknown, b: unknown, options?: ElementwiseOptions) => {
    formula ??= formulaOf(name);
    return evaluate(name, formula, [prepare(name, a), prepare(name, b)], options);
  });
}

/** @internal */
export function ternary<Role extends 'clip' | 'where'>(name: Role): Ternary<Role> {
  let formula: number[] | undefined;
  return named(name, (x: unknown, a: unknown, b: unknown, options?: ElementwiseOptions) => {
    formula ??= formulaOf(name);
    return evaluate(name, formula, [prepare(name, x), prepare(name, a), prepare(name, b)], options);
  });
}
