// One call into the module: `begin`, put the arguments, `invoke`, take the results, `end`.
// bindings/call.hpp is the other side. No user code may run between `begin` and `end`.
import type { Prepared, Target } from '../arrays/operand.ts';

import { checkIntact, makeView, type View } from '../arrays/view.ts';
import { code, isComplex } from '../dtypes.ts';
import type { Scalar } from '../types.ts';
import { hold, releaseSlots, slots } from './host.ts';
import { type Core, core, type Entry } from './load.ts';

const tag = { number: -1, boolean: -2, bigint: -3, complex: -4 } as const;
const status = { ok: 0, typeError: 1 } as const;

let block: Float64Array;
let stackBase = 0;
let cursor = 0;
let currentCaller = '';

/** `caller` is the public function that errors name. */
export function begin(caller: string): Core {
  const module = core();
  if (stackBase === 0) {
    block = new Float64Array(module.HEAPU8.buffer, module.blockAddress(), module.blockLength());
    stackBase = module.stackSave();
  }
  releaseSlots();
  currentCaller = caller;
  cursor = 0;
  return module;
}

export function rewind(): void {
  cursor = 0;
}

export function put(value: number): void {
  block[cursor++] = value;
}

export function putFlag(flag: boolean): void {
  put(flag ? 1 : 0);
}

export function putOptional(value: number | null | undefined): void {
  put(value ?? Number.NaN);
}

export function putList(list: readonly number[] | undefined): void {
  putOptional(list?.length);
  if (list === undefined) return;
  for (let i = 0; i < list.length; i++) block[cursor + i] = list[i];
  cursor += list.length;
}

/** `slot` is given only to use one again. */
export function putView(view: View, slot = hold(view)): void {
  checkIntact(currentCaller, view);
  const { shape, strides } = view;
  const numbers = block;
  let at = cursor;
  numbers[at++] = view.dtype;
  numbers[at++] = slot;
  numbers[at++] = view.offset;
  numbers[at++] = shape.length;
  for (let axis = 0; axis < shape.length; axis++) {
    numbers[at++] = shape[axis];
    numbers[at++] = strides[axis];
  }
  cursor = at;
}

function putScalar(kind: number, first: number, second: number): void {
  put(kind);
  put(first);
  put(second);
}

export const isView = (operand: Prepared): operand is View =>
  typeof operand === 'object' && (operand as View).storage !== undefined;

export function putOperand(operand: Prepared): void {
  if (isView(operand)) putView(operand);
  else if (typeof operand === 'number') putScalar(tag.number, operand, 0);
  else if (typeof operand === 'boolean') putScalar(tag.boolean, operand ? 1 : 0, 0);
  else if (typeof operand === 'object') putScalar(tag.complex, operand.re, operand.im);
  else {
    // A bigint crosses as the nearest double and what that lacks.
    const nearest = Number(operand);
    if (!Number.isFinite(nearest)) {
      throw new RangeError(`${currentCaller}: the bigint is too large for any dtype, even float64`);
    }
    putScalar(tag.bigint, nearest, Number(operand - BigInt(nearest)));
  }
}

export function putOut(out: Target | undefined): void {
  putOptional(out && +out.isFlat);
  if (out) putView(out.view);
}

/** Lets go of the call's arrays, so that they can be collected. */
export const end = releaseSlots;

export function invoke(entry: Entry): void {
  let result: number;
  block[block.length - 1] = cursor;
  try {
    result = entry();
  } catch (error) {
    // An exception from JavaScript passes through the module without unwinding its stack.
    core().stackRestore(stackBase);
    end();
    throw error;
  }
  cursor = 0;
  if (result === status.ok) return;
  end();
  const message = `${currentCaller}: ${core().text()}`;
  throw result === status.typeError ? new TypeError(message) : new RangeError(message);
}

export function take(): number {
  return block[cursor++];
}

export function takeView(): View {
  const dtype = take() | 0;
  const { storage, kind, length } = slots[take()];
  const offset = take();
  const ndim = take();
  const shape: number[] = [];
  const strides: number[] = [];
  for (let axis = 0; axis < ndim; axis++) {
    shape.push(take());
    strides.push(take());
  }
  return makeView(storage, kind, length, dtype, shape, strides, offset);
}

/** A value of `dtype` as JavaScript has it. */
export function takeScalar(dtype: number): Scalar {
  const first = take();
  const second = take();
  if (dtype === code.bool) return first !== 0;
  if (dtype === code.int64 || dtype === code.uint64) return BigInt(first) + BigInt(second);
  return isComplex(dtype) ? { re: first, im: second } : first;
}

/** The end of a call that gives one view. */
export function invokeForView(entry: Entry): View {
  invoke(entry);
  const view = takeView();
  end();
  return view;
}
