// Contenders that work on bare typed arrays.
import * as petamoriken from '@petamoriken/float16';
import { dtypes, narrowFloats, partsOf } from '../data/dtypes.js';
import { countOf, withEmptyStorage } from '../data/operands.js';
import { compile, mapValues } from './compile.js';

const codecs = Object.fromEntries(
  narrowFloats.flatMap((name) => [
    [`${name}Values`, dtypes[name].codec?.values],
    [`${name}Encode`, dtypes[name].codec?.encode],
  ]),
);

/** Each source text in both forms that `compile` offers. */
function fromSources(sources, { task, inputs, out }, helpers) {
  const { result } = task;
  return sources.flatMap((source) =>
    ['constants', 'parameters'].map((passedAs) => {
      const own = inputs();
      const arrays = mapValues(own, ({ storage }) => storage);
      if (out) arrays.out = withEmptyStorage(result).storage;
      const allocate = result && !out ? `const out = new Result(${countOf(result.shape)});` : '';
      const constants = { ...codecs, ...helpers, Result: dtypes[result?.dtype]?.Storage };
      const scope =
        passedAs === 'constants'
          ? { constants: { ...constants, ...arrays } }
          : { constants, parameters: arrays };
      return {
        run: compile(`${allocate} ${source} ${result ? 'return out;' : ''}`, scope),
        read(value) {
          if (task.inPlace) return own.a;
          return result ? { dtype: result.dtype, storage: value } : value;
        },
      };
    }),
  );
}

export const loopEntries = (setting) => fromSources(setting.task.loops, setting);

export const petamorikenEntries = (setting) =>
  fromSources(setting.task.petamoriken ?? [], setting, petamoriken);

const bytesOf = ({ dtype, shape, stored }) =>
  Math.min(countOf(shape), countOf(stored)) *
  partsOf(dtype) *
  dtypes[dtype].Storage.BYTES_PER_ELEMENT;

/** A copy that reads and writes, in all, as many bytes as the task does. */
export function copyEntries({ task, out }) {
  const written = task.inPlace ? task.inputs.a : task.result;
  const arrays = [...Object.values(task.inputs), ...(written ? [written] : [])];
  const length = Math.ceil(arrays.reduce((total, array) => total + bytesOf(array), 0) / 2);
  // Some processors copy very slowly between nearly equal offsets in a page, so keep them apart.
  const distance = Math.ceil(length / 4096) * 4096 + 2048;
  const memory = new Uint8Array(distance + length).fill(1);
  const [source, target] = [memory.subarray(0, length), memory.subarray(distance)];
  const allocates = !out && task.result && bytesOf(task.result) >= length / 2;
  return [{ run: allocates ? () => source.slice() : () => target.set(source) }];
}
