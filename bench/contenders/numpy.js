// numpy-ts at its best: operands already lie in its heap, and results stay there and are freed at once.
import * as np from 'numpy-ts';
import { dtypes } from '../data/dtypes.js';
import { numpyCast } from '../tasks/numpy-recipes.js';
import { mapValues } from './compile.js';

np.configureWasm({ maxMemory: 2000 * 2 ** 20, scratchSize: 256 * 2 ** 20 });

// It has no bfloat16 or float8, and without a native Float16Array its float16 is float32.
const supports = ({ dtype }) => !dtypes[dtype].codec;

function viewOf(whole, { stored, slice, transposed, broadcast }) {
  if (slice) return whole.slice(...stored.slice(1).map(() => ':'), slice.join(':'));
  if (transposed) return whole.transpose();
  return broadcast ? np.broadcast_to(whole, broadcast) : whole;
}

function read(value) {
  if (!value.shape) return value;
  const copy = value.copy();
  const result = { dtype: value.dtype, storage: copy.data.slice() };
  copy.dispose();
  return result;
}

function owner() {
  const owned = [];
  return {
    own(array) {
      owned.push(array);
      return array;
    },
    free(kept) {
      while (owned.length) {
        const array = owned.pop();
        if (!kept?.includes(array)) array?.dispose?.();
      }
    },
  };
}

export function numpyEntries({ task, inputs, atEnd }) {
  const { numpy: recipe, result } = task;
  if (!recipe || ![...Object.values(task.inputs), ...(result ? [result] : [])].every(supports))
    return [];
  const [resident, temporary] = [owner(), owner()];
  const { own } = temporary;
  const wholes = mapValues(inputs(), ({ storage, stored, dtype }) => {
    const whole = resident.own(np.zeros(stored, dtype));
    whole.data.set(storage);
    return whole;
  });
  const arrays = mapValues(wholes, (whole, name) => {
    const view = viewOf(whole, task.inputs[name]);
    return view === whole ? whole : resident.own(view);
  });
  const kept = Object.values(arrays);
  atEnd(() => {
    temporary.free(kept);
    resident.free();
  });

  const direct = () => recipe(np, arrays, own);
  // Several of its float16 operations are slower, or less exact, than a detour through float32.
  function widened() {
    const wide = mapValues(arrays, (x) =>
      x.dtype === 'float16' ? own(numpyCast(own, x, 'float32')) : x,
    );
    const value = recipe(np, wide, own);
    return result?.dtype === 'float16' ? own(value).astype('float16') : value;
  }
  const widens = !task.neverWidened && kept.some(({ dtype }) => dtype === 'float16');
  return (widens ? [direct, widened] : [direct]).map((compute) => ({
    run() {
      temporary.free(kept);
      return own(compute());
    },
    read: (value) => read(task.inPlace ? wholes.a : value),
  }));
}
