// Questions about dtypes.
import { prepare } from './arrays/operand.ts';
import {
  type Casting,
  type ComplexDType,
  casting,
  castingCode,
  type DType,
  dtypeCode,
  dtypes,
  type FloatDType,
  type IntegerDType,
} from './dtypes.ts';
import * as call from './runtime/call.ts';
import type { Operand, Scalar, ValueOf } from './types.ts';

/** Whether `from` may be cast to `to` under `mode`, which is 'safe' by default. */
export function canCast(from: DType, to: DType, mode?: Casting): boolean {
  const codes = [
    dtypeCode('canCast', from),
    dtypeCode('canCast', to),
    castingCode('canCast', mode, casting.safe),
  ];
  const module = call.begin('canCast');
  codes.forEach(call.put);
  call.invoke(module.canCast);
  return call.take() !== 0;
}

/** Scalars of the same class promote alike, so a long list of them crosses as a few. */
const classOf = (scalar: Scalar): string =>
  `${typeof scalar} ${Number.isSafeInteger(scalar)} ${typeof scalar === 'bigint' && scalar >= 2n ** 63n}`;

/** The dtype that one or more dtypes, arrays and scalars promote to. */
export function resultType(...operands: (DType | Operand)[]): DType {
  if (operands.length === 0) {
    throw new TypeError('resultType: got nothing; give at least one dtype, array or scalar');
  }
  const strong = new Set<number>();
  const weak: Scalar[] = [];
  for (const operand of operands) {
    const prepared = typeof operand === 'string' ? operand : prepare('resultType', operand);
    if (typeof prepared === 'string') strong.add(dtypeCode('resultType', prepared));
    else if (call.isView(prepared)) strong.add(prepared.dtype);
    else weak.push(prepared);
  }
  const module = call.begin('resultType');
  call.putList([...strong]);
  new Map(weak.map((scalar) => [classOf(scalar), scalar])).forEach(call.putOperand);
  call.putOptional(undefined);
  call.invoke(module.resultType);
  return dtypes[call.take()];
}

function ask(caller: 'finfo' | 'iinfo', dtype: unknown): number {
  const asked = dtypeCode(caller, dtype);
  const module = call.begin(caller);
  call.put(asked);
  call.invoke(module[caller]);
  return asked;
}

export interface FloatInfo {
  bits: number;
  exponentBits: number;
  mantissaBits: number;
  /** The gap between 1 and the next value. */
  eps: number;
  max: number;
  /** `-max`. */
  min: number;
  smallestNormal: number;
  smallestSubnormal: number;
}

/** The limits of a float dtype, or of a complex dtype's parts. */
export function finfo(dtype: FloatDType | ComplexDType): FloatInfo {
  ask('finfo', dtype);
  return {
    bits: call.take(),
    exponentBits: call.take(),
    mantissaBits: call.take(),
    eps: call.take(),
    max: call.take(),
    min: call.take(),
    smallestNormal: call.take(),
    smallestSubnormal: call.take(),
  };
}

export interface IntegerInfo<Value = number | bigint> {
  bits: number;
  min: Value;
  max: Value;
}

/** The limits of an integer dtype, as bigints for the 64-bit ones. */
export function iinfo<D extends IntegerDType>(dtype: D): IntegerInfo<ValueOf<D>> {
  const asked = ask('iinfo', dtype);
  const limit = () => call.takeScalar(asked) as ValueOf<D>;
  return { bits: call.take(), min: limit(), max: limit() };
}
