// The functions that make tensors.
import { checkFlag, checkInteger, checkIntegers, checkOptions } from './arguments.ts';
import { bytesView, unevenBytes } from './arrays/bytes.ts';
import { outline } from './arrays/nested.ts';
import { prepare } from './arrays/operand.ts';
import { itemSizes, kindOf, storageKinds } from './arrays/typed.ts';
import { checkIntact, tensorView, type View, wholeArray } from './arrays/view.ts';
import { casting, code, type DType, dtypeCode, isNarrow } from './dtypes.ts';
import { wrongKind } from './errors.ts';
import { resultType } from './queries.ts';
import * as call from './runtime/call.ts';
import * as views from './runtime/tensors.ts';
import { Tensor } from './tensor.ts';
import type { ArrayInput, Bytes, DTypeOf, DTypeOr, Operand } from './types.ts';

/** Whether `value` is a Tensor, of this module format or of the package's other one. */
export function isTensor(value: unknown): value is Tensor {
  return tensorView(value) !== undefined;
}

/**
 * A tensor of an array's or a scalar's values. It shares a typed array's memory when the dtype is
 * the array's own, and converts otherwise.
 */
export function tensor<X extends Operand, D extends DType | undefined = undefined>(
  values: X,
  dtype?: D,
  options?: { shape?: readonly number[] },
): Tensor<DTypeOr<D, DTypeOf<X>>> {
  const wanted = dtype === undefined ? undefined : dtypeCode('tensor', dtype);
  const { shape } = checkOptions('tensor', options, ['shape']);
  const make = kindOf(outline('tensor', values).first)?.make;
  if (wanted !== undefined && isNarrow(wanted) && (make === Uint8Array || make === Uint16Array)) {
    throw new TypeError(
      `tensor: a ${make.name} could hold bit patterns or integers; use fromBuffer(x, '${dtype}') for patterns, or tensor(x).astype('${dtype}') for integers`,
    );
  }
  const source = prepare('tensor', values, wanted);
  const to = wanted ?? (call.isView(source) ? source.dtype : code[resultType(source)]);
  let view =
    call.isView(source) && source.dtype === to ? source : views.convert('tensor', source, to);
  // A typed array that has lost its memory must fail here, not pass for an empty one.
  view = views.reshape('tensor', view, checkIntegers('tensor', 'shape', shape ?? view.shape));
  return new Tensor(view);
}

export interface BufferOptions {
  shape?: readonly number[];
  /** In elements. */
  strides?: readonly number[];
  /** Of the first element, from the start of the view that was given. */
  byteOffset?: number;
  /** True by default, unlike `DataView`'s. */
  littleEndian?: boolean;
  /** Asks for a tensor with memory of its own. */
  copy?: boolean;
}

const bufferOptions = ['shape', 'strides', 'byteOffset', 'littleEndian', 'copy'] as const;

/**
 * Stored elements, read as they lie. It shares the memory when that is aligned and little-endian.
 * Otherwise it copies, and refuses writes unless `copy` was asked for.
 */
export function fromBuffer<D extends DType>(
  bytes: Bytes,
  dtype: D,
  options?: BufferOptions,
): Tensor<D> {
  const caller = 'fromBuffer';
  const type = dtypeCode(caller, dtype);
  const given = checkOptions(caller, options, bufferOptions);
  const [shape, strides] = (['shape', 'strides'] as const).map((name) =>
    given[name] === undefined ? undefined : checkIntegers(caller, name, given[name]),
  );
  const skipped = checkInteger(caller, 'byteOffset', given.byteOffset ?? 0);
  const isLittle = checkFlag(caller, 'littleEndian', given.littleEndian, true);
  const wantsCopy = checkFlag(caller, 'copy', given.copy);

  const all = bytesView(caller, 'bytes', bytes, type);
  checkIntact(caller, all);
  const { buffer, byteOffset, byteLength } = all.storage;
  if (skipped < 0 || skipped > byteLength) {
    throw new RangeError(
      `${caller}: byteOffset ${skipped} is outside the ${byteLength} bytes given`,
    );
  }
  const size = itemSizes[type];
  if ((shape === undefined || shape.includes(-1)) && (byteLength - skipped) % size !== 0) {
    throw unevenBytes(caller, byteLength - skipped, type);
  }
  // The storage starts as early as it can, since negative strides reach back from the first element.
  const start = byteOffset + (skipped % size);
  const count = Math.floor((byteLength - (skipped % size)) / size);
  const isAligned = start % storageKinds[type].size === 0;
  const kind = storageKinds[isAligned ? type : code.uint8];
  const storage = new kind.make(buffer, start, (count * size) / kind.size);
  const view = views.derive(caller, 'layOut', wholeArray(storage, kind, type), () => {
    call.put(Math.floor(skipped / size));
    call.putList(shape);
    call.putList(strides);
  });

  const isSwapped = !isLittle && size > 1;
  if (isAligned && !isSwapped && !wantsCopy) return new Tensor(view);
  const order = isSwapped ? views.bigEndian.source : views.bigEndian.neither;
  const copy = views.convert(caller, view, type, undefined, false, order);
  copy.isWritable = wantsCopy;
  return new Tensor(copy);
}

function allocate(caller: string, shape: unknown, dtype: unknown = 'float64'): View {
  return views.zeros(caller, dtypeCode(caller, dtype), checkIntegers(caller, 'shape', shape));
}

/** A new tensor of zeros, float64 by default. */
export function zeros<D extends DType = 'float64'>(shape: readonly number[], dtype?: D): Tensor<D> {
  return new Tensor(allocate('zeros', shape, dtype));
}

/** A new tensor filled with `value`, float64 by default. */
export function full<D extends DType = 'float64'>(
  shape: readonly number[],
  value: Operand,
  dtype?: D,
): Tensor<D> {
  const view = allocate('full', shape, dtype);
  views.assign('full', view, prepare('full', value, view.dtype), casting.unsafe, false);
  return new Tensor(view);
}

interface AxisOption {
  axis?: number;
}

function join(caller: 'concat' | 'stack', arrays: unknown, options: AxisOption | undefined): View {
  const { axis = 0 } = checkOptions(caller, options, ['axis']);
  if (!Array.isArray(arrays)) throw wrongKind(caller, 'a JS array of arrays', arrays);
  const parts = Array.from(arrays, (part) => prepare(caller, part));
  return views.join(caller, parts, checkInteger(caller, 'axis', axis), caller === 'stack');
}

type Joined<X> = [DTypeOf<X>] extends [infer D extends DType] ? Tensor<Single<D>> : Tensor;
/** One dtype stays; a mixture can promote to any. */
type Single<D extends DType, All = D> = D extends unknown ? ([All] extends [D] ? D : DType) : never;

/** The arrays joined along an axis that they have, by default the first, in their `resultType`. */
export function concat<X extends ArrayInput>(
  arrays: readonly X[],
  options?: AxisOption,
): Joined<X> {
  return new Tensor(join('concat', arrays, options)) as Joined<X>;
}

/** The arrays joined along a new axis, by default the first, in their `resultType`. */
export function stack<X extends Operand>(arrays: readonly X[], options?: AxisOption): Joined<X> {
  return new Tensor(join('stack', arrays, options)) as Joined<X>;
}
