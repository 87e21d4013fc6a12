// Single numbers in the narrow formats.
import { checkFlag, checkInteger, checkOptions } from './arguments.ts';
import { itemSizes } from './arrays/typed.ts';
import { dtypes, type NarrowDType, narrowCode } from './dtypes.ts';
import { wrongKind } from './errors.ts';
import * as call from './runtime/call.ts';
import { core } from './runtime/load.ts';

export interface SaturateOption {
  /** Turns overflow and infinities into the largest finite value of that sign. */
  saturate?: boolean;
}

const optionNames = ['saturate'] as const;

/** @internal */
export function saturates(caller: string, options: SaturateOption | undefined): boolean {
  if (options === undefined) return false;
  return checkFlag(caller, 'saturate', checkOptions(caller, options, optionNames).saturate);
}

/** A number that rounds as `x` does, which `Number(x)` of a bigint need not. */
function asNumber(caller: string, x: unknown, dtype: number, saturate = false): number {
  if (typeof x === 'number') return x;
  if (typeof x !== 'bigint') throw wrongKind(caller, 'a number', x);
  const module = call.begin(caller);
  call.putOperand(x);
  call.put(dtype);
  call.putFlag(saturate);
  call.invoke(module.roundScalar);
  return call.take();
}

/** The bit pattern of the value nearest to `x`, ties to even. */
export function toBits(x: number | bigint, dtype?: NarrowDType, options?: SaturateOption): number {
  const narrow = narrowCode('toBits', dtype);
  const saturate = saturates('toBits', options);
  return core()._to_bits(asNumber('toBits', x, narrow, saturate), narrow, saturate ? 1 : 0);
}

/** @internal */
export function checkPattern(caller: string, bits: unknown, dtype: number): number {
  const max = itemSizes[dtype] === 1 ? 0xff : 0xffff;
  if (typeof bits === 'number' && (bits & max) === bits) return bits;
  checkInteger(caller, 'a bit pattern', bits);
  throw new RangeError(`${caller}: ${bits} is not a ${dtypes[dtype]} bit pattern; use 0 to ${max}`);
}

/** The value of a bit pattern. */
export function fromBits(bits: number, dtype?: NarrowDType): number {
  const narrow = narrowCode('fromBits', dtype);
  return core()._from_bits(checkPattern('fromBits', bits, narrow), narrow);
}

/** The value nearest to `x`, ties to even. For float16 it is `Math.f16round`. */
export function roundTo(x: number | bigint, dtype?: NarrowDType, options?: SaturateOption): number {
  const narrow = narrowCode('roundTo', dtype);
  const saturate = saturates('roundTo', options);
  return core()._round_to(asNumber('roundTo', x, narrow, saturate), narrow, saturate ? 1 : 0);
}

function describe(caller: 'format' | 'explain', x: number, dtype: unknown): void {
  const narrow = narrowCode(caller, dtype);
  if (typeof x !== 'number') throw wrongKind(caller, 'a number', x);
  const module = call.begin(caller);
  call.put(x);
  call.put(narrow);
  call.invoke(module[caller]);
}

/** The shortest decimal string that reads back as the same value of the dtype. */
export function format(x: number, dtype?: NarrowDType): string {
  describe('format', x, dtype);
  return core().text();
}

const kinds = ['zero', 'subnormal', 'normal', 'infinite', 'nan'] as const;

export interface Explanation {
  /** The whole pattern. `sign`, `exponent` and `mantissa` are its raw fields. */
  bits: number;
  sign: number;
  exponent: number;
  mantissa: number;
  kind: (typeof kinds)[number];
  value: number;
  /** `value - x`. */
  error: number;
  /** The gap to the next value away from zero. */
  ulp: number;
  previous: number;
  next: number;
}

/** What `x` becomes in the dtype: its bits, its error and its neighbours. */
export function explain(x: number, dtype?: NarrowDType): Explanation {
  describe('explain', x, dtype);
  return {
    bits: call.take(),
    sign: call.take(),
    exponent: call.take(),
    mantissa: call.take(),
    kind: kinds[call.take()],
    value: call.take(),
    error: call.take(),
    ulp: call.take(),
    previous: call.take(),
    next: call.take(),
  };
}
