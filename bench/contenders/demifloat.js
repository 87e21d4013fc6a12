import * as library from 'demifloat';
import { dtypes, viewAs } from '../data/dtypes.js';
import { withEmptyStorage } from '../data/operands.js';
import { compile, mapValues } from './compile.js';

function toTensor({ storage, dtype, stored, slice, transposed, broadcast }) {
  const whole = library.fromBuffer(viewAs(Uint8Array, storage), dtype, { shape: stored });
  if (slice) return whole.slice(...stored.slice(1).map(() => null), slice);
  if (transposed) return whole.transpose();
  return broadcast ? whole.broadcastTo(broadcast) : whole;
}

function toTypedArray({ storage, dtype }, asBits) {
  const { Bits } = dtypes[dtype];
  if (Bits && asBits) return viewAs(Bits, storage);
  return dtype === 'float16' ? viewAs(library.Float16Array, storage) : storage;
}

function read(value, result) {
  if (typeof value !== 'object' || 're' in value || Array.isArray(value)) return value;
  if (!library.isTensor(value)) {
    return { dtype: result.dtype, storage: viewAs(dtypes[result.dtype].Storage, value) };
  }
  return { dtype: value.dtype, storage: viewAs(dtypes[value.dtype].Storage, value.bytes) };
}

export function demifloatEntries({ spec, task, inputs, out }) {
  const own = inputs();
  const operands = { ...own };
  if (out) operands.out = withEmptyStorage({ ...task.result, shared: spec.shared });
  const bare = task.typedArrays || spec.form === 'typed arrays';
  const arrays = mapValues(operands, (array) =>
    bare || array.isList ? toTypedArray(array, task.asBits) : toTensor(array),
  );
  const recipe = task.demifloat;
  const run =
    typeof recipe === 'function'
      ? () => recipe(library, arrays)
      : compile(recipe.startsWith('{') ? recipe : `return ${recipe};`, { ...library, ...arrays });
  return [{ run, read: (value) => (task.inPlace ? own.a : read(value, task.result)) }];
}
