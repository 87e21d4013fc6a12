// The calls that make or convert views, for all the public functions that need them.
import type { Prepared, Target } from '../arrays/operand.ts';

import { noView, type View } from '../arrays/view.ts';
import { casting as castings } from '../dtypes.ts';
import type { Scalar } from '../types.ts';
import * as call from './call.ts';
import { hold, host, slots } from './host.ts';

export function zeros(caller: string, dtype: number, shape: readonly number[]): View {
  const module = call.begin(caller);
  call.put(dtype);
  call.putList(shape);
  return call.invokeForView(module.zeros);
}

/** Calls the binding `name` on `view`, and on what `putArguments` adds, for another view. */
export function derive(caller: string, name: string, view: View, putArguments: () => void): View {
  const module = call.begin(caller);
  call.putView(view);
  putArguments();
  const derived = call.invokeForView(module[name]);
  if (derived.storage === view.storage) derived.isWritable = view.isWritable;
  return derived;
}

export function reshape(caller: string, view: View, shape: readonly number[]): View {
  return derive(caller, 'reshape', view, () => call.putList(shape));
}

/** Which side of a conversion is big-endian. */
export const bigEndian = { neither: 0, source: 1, target: 2 } as const;

/** Returns the view of `out` where there is one. */
export function convert(
  caller: string,
  source: Prepared,
  dtype: number,
  out?: Target,
  saturate = false,
  swapped: number = bigEndian.neither,
  casting: number = castings.unsafe,
): View {
  const module = call.begin(caller);
  call.putOperand(source);
  call.put(dtype);
  call.putOut(out);
  call.put(casting);
  call.putFlag(saturate);
  call.putFlag(swapped === bigEndian.source);
  call.putFlag(swapped === bigEndian.target);
  if (out === undefined) return call.invokeForView(module.convert);
  call.invoke(module.convert);
  call.end();
  return out.view;
}

export function assign(
  caller: string,
  target: View,
  source: Prepared,
  casting: number,
  saturate: boolean,
): void {
  const module = call.begin(caller);
  call.putView(target);
  call.putOperand(source);
  call.put(casting);
  call.putFlag(saturate);
  call.invoke(module.assign);
  call.end();
}

/** Fills a new row-major `target`. */
export function storeScalars(
  caller: string,
  target: View,
  scalars: readonly Scalar[],
  saturate: boolean,
): void {
  const batch = 4096;
  for (let start = 0; start < scalars.length; start += batch) {
    const count = Math.min(batch, scalars.length - start);
    const module = call.begin(caller);
    call.putView(target);
    call.putFlag(saturate);
    call.put(start);
    call.put(count);
    for (let i = start; i < start + count; i++) call.putOperand(scalars[i]);
    call.invoke(module.storeScalars);
  }
  call.end();
}

export function join(
  caller: string,
  parts: readonly Prepared[],
  axis: number,
  isNewAxis: boolean,
): View {
  const module = call.begin(caller);
  call.put(parts.length);
  call.put(axis);
  call.putFlag(isNewAxis);
  // The parts take turns in one slot and in the block, so there is no limit to their number.
  const slot = hold(noView);
  host.describePart = (index) => {
    const part = parts[index];
    call.rewind();
    if (!call.isView(part)) return call.putOperand(part);
    slots[slot] = part;
    call.putView(part, slot);
  };
  try {
    return call.invokeForView(module.join);
  } finally {
    host.describePart = undefined;
  }
}
