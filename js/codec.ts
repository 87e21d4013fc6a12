// Whole arrays to and from the narrow formats.
import { checkFlag, checkOptions } from './arguments.ts';
import { elementsView } from './arrays/bytes.ts';
import { prepare, prepareOut, type Target } from './arrays/operand.ts';
import { storageKinds } from './arrays/typed.ts';
import { retyped, tensorView, type View } from './arrays/view.ts';
import { code, dtypeCode, type FloatDType, type NarrowDType, narrowCode } from './dtypes.ts';
import { wrongKind } from './errors.ts';
import * as call from './runtime/call.ts';
import { bigEndian, convert } from './runtime/tensors.ts';
import { checkPattern, type SaturateOption, saturates } from './scalars.ts';
import type { Tensor } from './tensor.ts';
import type { ArrayInput, BitsOf, Bytes } from './types.ts';

export interface DecodeOptions<O> {
  out?: O;
  /** The byte order of the bit patterns. True by default, unlike `DataView`'s. */
  littleEndian?: boolean;
}

export interface EncodeOptions<O> extends DecodeOptions<O>, SaturateOption {}

const decodeOptions = ['out', 'littleEndian'] as const;
const encodeOptions = ['out', 'saturate', 'littleEndian'] as const;

function prepareArray(caller: string, values: unknown, dtype?: number, saturate?: boolean): View {
  const source = prepare(caller, values, dtype, saturate);
  if (call.isView(source)) return source;
  throw wrongKind(caller, 'an array (toBits and explain take one number)', values);
}

/** A Tensor of the dtype, or of its patterns, or else any bytes. */
function patternsOut(out: unknown, dtype: number): Target {
  if (ArrayBuffer.isView(out) || tensorView(out) === undefined)
    return { view: elementsView('encode', 'bytes for `out`', out, dtype), isFlat: true };
  const { view } = prepareOut('encode', out) as Target;
  const holdsPatterns = view.dtype === storageKinds[dtype].dtype;
  return { view: holdsPatterns ? retyped(view, dtype) : view, isFlat: view.shape.length === 1 };
}

/** The bit patterns of an array's values, flat and in row-major order, each rounded once. */
export function encode<D extends NarrowDType = 'float16', O extends Bytes | Tensor = BitsOf<D>>(
  values: ArrayInput,
  dtype?: D,
  options?: EncodeOptions<O>,
): O {
  const narrow = narrowCode('encode', dtype);
  const { out, saturate, littleEndian } = checkOptions('encode', options, encodeOptions);
  const clamps = checkFlag('encode', 'saturate', saturate);
  const isLittle = checkFlag('encode', 'littleEndian', littleEndian, true);
  const source = prepareArray('encode', values, narrow, clamps);
  const target = out === undefined ? undefined : patternsOut(out, narrow);
  const swapped = isLittle ? bigEndian.neither : bigEndian.target;
  const result = convert('encode', source, narrow, target, clamps, swapped);
  return out ?? (result.storage as O);
}

function listedPatterns(patterns: readonly unknown[], dtype: number): Bytes {
  const bits = new storageKinds[dtype].make(patterns.length) as Uint16Array;
  for (let i = 0; i < bits.length; i++) bits[i] = checkPattern('decode', patterns[i], dtype);
  return bits;
}

/** The exact values of bit patterns, given as bytes or as a JS array of integers. */
export function decode<
  O extends Float32Array | Float64Array | Tensor<'float32' | 'float64'> = Float32Array<ArrayBuffer>,
>(bytes: Bytes | readonly number[], dtype?: NarrowDType, options?: DecodeOptions<O>): O {
  const narrow = narrowCode('decode', dtype);
  const { out, littleEndian } = checkOptions('decode', options, decodeOptions);
  const isLittle = checkFlag('decode', 'littleEndian', littleEndian, true);
  // Numbers in a JS array have no byte order.
  const isList = Array.isArray(bytes);
  const source = elementsView(
    'decode',
    'bytes',
    isList ? listedPatterns(bytes, narrow) : bytes,
    narrow,
  );
  const target = prepareOut('decode', out);
  const wide = target === undefined ? code.float32 : target.view.dtype;
  if (wide !== code.float32 && wide !== code.float64) {
    throw wrongKind('decode', 'a Float32Array or a Float64Array for `out`', out);
  }
  const swapped = isLittle || isList ? bigEndian.neither : bigEndian.source;
  const result = convert('decode', source, wide, target, false, swapped);
  return out ?? (result.storage as O);
}

export interface RoundingReport {
  count: number;
  /** The errors cover the values that stay finite; the relative one also leaves zeros out. */
  maxAbsError: number;
  maxRelError: number;
  rmsError: number;
  /** Finite values past the range, saturated or not. */
  overflowed: number;
  /** Nonzero values that become zero. */
  flushedToZero: number;
  /** Results that are subnormal. */
  subnormal: number;
  /** Values that already were NaN. */
  nan: number;
}

/** What converting the values to a float dtype would lose. */
export function roundingReport(
  values: ArrayInput,
  dtype: FloatDType = 'float16',
  options?: SaturateOption,
): RoundingReport {
  const target = dtypeCode('roundingReport', dtype);
  if (!dtype.includes('float')) throw wrongKind('roundingReport', 'a float dtype', dtype);
  const saturate = saturates('roundingReport', options);
  const source = prepareArray('roundingReport', values);
  const module = call.begin('roundingReport');
  call.putView(source);
  call.put(target);
  call.putFlag(saturate);
  call.invoke(module.roundingReport);
  call.end();
  return {
    count: call.take(),
    maxAbsError: call.take(),
    maxRelError: call.take(),
    rmsError: call.take(),
    overflowed: call.take(),
    flushedToZero: call.take(),
    subnormal: call.take(),
    nan: call.take(),
  };
}
