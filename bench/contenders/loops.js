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

/**
 * A long loop enters its optimised code midway, and that code is up to twice as slow as what the
 * whole function gets after some hundred calls. So a long loop is also tried in a form that stops at
 * `limit`, and is warmed by many short calls.
 */
const withLimit = (source) => source.replace(/(?<=; \w+ < )\d{3,}(?=;)/g, 'Math.min($&, limit)');

function warmUp(call) {
  const deadline = performance.now() + 12;
  for (let i = 0; i < 20_000 && performance.now() < deadline; i++) call(16);
}

function entryOf({ body, asConstants, isLimited }, { task, inputs, out }, helpers) {
  const { result } = task;
  const own = inputs();
  const arrays = mapValues(own, ({ storage }) => storage);
  if (result) arrays.out = withEmptyStorage(result).storage;
  const allocates = result && !out;
  const parameters = Object.keys(arrays).filter(
    (name) => !asConstants || (allocates && name === 'out'),
  );
  const loop = compile(
    `${body} ${result ? 'return out;' : ''}`,
    { ...codecs, ...helpers, ...arrays },
    ['limit', ...parameters],
  );
  const scope = { ...arrays, loop, Result: arrays.out?.constructor };
  const allocate = allocates ? `const out = new Result(${arrays.out.length});` : '';
  return {
    run: compile(`${allocate} return loop(${[2 ** 30 - 1, ...parameters]});`, scope),
    warmUp: isLimited
      ? () => warmUp(compile(`loop(${['limit', ...parameters]});`, scope, ['limit']))
      : undefined,
    read(value) {
      if (task.inPlace) return own.a;
      return result ? { dtype: result.dtype, storage: value } : value;
    },
  };
}

/** Each source text in every form that can be the fastest. */
function fromSources(sources, setting, helpers) {
  const forms = sources.flatMap((body) => {
    const limited = setting.elements > 4096 ? withLimit(body) : body;
    return [
      { body, asConstants: true },
      { body, asConstants: false },
      ...(limited === body ? [] : [{ body: limited, asConstants: true, isLimited: true }]),
    ];
  });
  return forms.map((form) => entryOf(form, setting, helpers));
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
