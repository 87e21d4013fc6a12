// The call behind every elementwise function and `expr`.
import { checkFlag, checkOptions } from '../arguments.ts';
import { type Prepared, prepareOut } from '../arrays/operand.ts';
import { casting, castingCode, type DType, dtypeCode } from '../dtypes.ts';
import * as call from '../runtime/call.ts';
import { type CastOptions, Tensor } from '../tensor.ts';
import type { Out } from '../types.ts';

export interface ElementwiseOptions<O = Out, D = DType> extends CastOptions {
  /** Receives the result, and is returned. It may overlap the operands in any way. */
  out?: O;
  /** What the array operands are cast to first. */
  dtype?: D;
}

/** @internal */
export interface Operation {
  /** Negative, so that in a formula it differs from the index of an operand. */
  token: number;
  arity: number;
}

let operations: Map<string, Operation> | undefined;

/**
 * The module's elementwise operations, by name.
 * @internal
 */
export function operationsByName(): ReadonlyMap<string, Operation> {
  if (operations === undefined) {
    const module = call.begin('');
    call.invoke(module.listOperations);
    const entries = module.text().split(' ');
    operations = new Map(
      entries.map((entry, i) => [entry.slice(0, -1), { token: ~i, arity: Number(entry.at(-1)) }]),
    );
  }
  return operations;
}

/** @internal */
export const elementwiseOptions = ['out', 'dtype', 'casting', 'saturate'] as const;

/**
 * `formula` is in postfix order.
 * @internal
 */
export function evaluate(
  caller: string,
  formula: readonly number[],
  operands: readonly Prepared[],
  options: ElementwiseOptions | undefined,
): Out {
  const { out, dtype, casting: mode, saturate } = checkOptions(caller, options, elementwiseOptions);
  const target = prepareOut(caller, out);
  const module = call.begin(caller);
  call.putList(formula);
  call.put(operands.length);
  for (let i = 0; i < operands.length; i++) call.putOperand(operands[i]);
  call.putOut(target);
  call.putOptional(dtype === undefined ? dtype : dtypeCode(caller, dtype));
  call.put(castingCode(caller, mode, casting.sameKind));
  call.putFlag(checkFlag(caller, 'saturate', saturate));
  if (out === undefined) return new Tensor(call.invokeForView(module.evaluate));
  call.invoke(module.evaluate);
  call.end();
  return out;
}
