// Every kind of array and scalar that users pass, as what the module takes.
import { checkIntegers } from '../arguments.ts';
import { code, dtypeCode, dtypes, isNarrow } from '../dtypes.ts';
import { show, wrongKind } from '../errors.ts';
import { join, reshape } from '../runtime/tensors.ts';
import type { OnnxTensor, Scalar } from '../types.ts';
import { asScalar, fromNested, holdsArrays } from './nested.ts';
import { storageKinds } from './typed.ts';
import { memoryView, retyped, tensorView, type View } from './view.ts';

/** An operand that no longer involves any of the user's code, such as a getter. */
export type Prepared = View | Scalar;

function fromOnnx(caller: string, { type, data, dims }: OnnxTensor): View {
  const dtype = dtypeCode(caller, type);
  const flat = memoryView(caller, data);
  const holdsBits = isNarrow(dtype) || dtype === code.bool;
  if (!flat || (flat.dtype !== dtype && !(holdsBits && flat.dtype === storageKinds[dtype].dtype))) {
    throw wrongKind(caller, `${dtypes[dtype]} data in the ONNX tensor`, data);
  }
  return reshape(caller, retyped(flat, dtype), checkIntegers(caller, 'dims', dims));
}

/** `target` is the dtype that the values are bound for, so that a JS array's are rounded only once. */
export function prepare(
  caller: string,
  value: unknown,
  target?: number,
  saturate?: boolean,
): Prepared {
  if (typeof value === 'number') return value;
  const prepared = memoryView(caller, value) ?? asScalar(value);
  if (prepared !== undefined) return prepared;
  if (Array.isArray(value)) {
    if (!holdsArrays(caller, value)) return fromNested(caller, value, target, saturate);
    const rows = Array.from(value, (row) => prepare(caller, row, target, saturate));
    return join(caller, rows, 0, true);
  }
  if (typeof value === 'object' && value !== null && 'dims' in value && 'type' in value) {
    return fromOnnx(caller, value as OnnxTensor);
  }
  const isBytes = /Buffer|DataView/.test(show(value));
  const expected = isBytes
    ? 'an array (give raw bytes to fromBuffer first)'
    : 'an array or a scalar';
  throw wrongKind(caller, expected, value);
}

export function checkWritable(caller: string, view: View): View {
  if (view.isWritable) return view;
  throw new TypeError(
    `${caller}: this tensor is a copy of a misaligned or big-endian buffer, which a write would not reach; pass copy: true to fromBuffer to get a tensor of your own`,
  );
}

/** The caller's `out`. A typed array is flat: it takes any shape with its number of elements. */
export interface Target {
  view: View;
  isFlat: boolean;
}

export function prepareOut(caller: string, out: unknown): Target | undefined {
  if (out === undefined) return undefined;
  const view = memoryView(caller, out);
  if (view === undefined) throw wrongKind(caller, 'a Tensor or a typed array for `out`', out);
  return {
    view: checkWritable(caller, view),
    isFlat: view.storage === out || tensorView(out) === undefined,
  };
}
