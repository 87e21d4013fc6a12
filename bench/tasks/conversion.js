// Casts and copies.
import { dtypes, narrowFloats } from '../data/dtypes.js';
import { countOf, isContiguous, operand, operandOf } from '../data/operands.js';
import { numpyCast } from './numpy-recipes.js';
import { call, indicesOf, load, loadNumber, nest, repeat, store, storeNumber } from './source.js';

const real = ['bool', 'integer', 'float'];
const flat = ['contiguous', 'odd offset'];

function copyLoops(name, from, to) {
  const indices = indicesOf(from.shape);
  const [source, target] = [dtypes[from.dtype], dtypes[to.dtype]];
  const bulk =
    isContiguous(from) &&
    (source === target || !(source.codec || target.codec || source.big || target.big));
  // Elements of one dtype are copied as they are stored.
  const raw = (array) => ({ ...array, dtype: 'uint8' });
  const body =
    source === target
      ? store('out', raw(to), indices, load(name, raw(from), indices))
      : storeNumber('out', to, indices, loadNumber(name, from, indices));
  return [nest(from.shape, body), ...(bulk ? [`out.set(${name}, ${to.offset});`] : [])];
}

/** bfloat16 is the top half of a float32, so its best loops work on integers. */
function bfloat16Loops(a, to) {
  const each = (body) => repeat('i', countOf(a.shape), body);
  const words = (name) => `const words = new Uint32Array(${name}.buffer, ${name}.byteOffset);`;
  const rounded = '(w & 0x7fffffff) > 0x7f800000 ? 0x7fc0 : (w + 0x7fff + ((w >>> 16) & 1)) >>> 16';
  const loops = {
    'bfloat16 float32': words('out') + each('words[i] = a[i] << 16;'),
    'float32 bfloat16': words('a') + each(`const w = words[i]; out[i] = ${rounded};`),
  };
  return (isContiguous(a) && loops[`${a.dtype} ${to}`]) || [];
}

/** Its array's own methods are many times faster than indexing it, or than its DataView functions. */
function petamorikenLoops(a, to) {
  if (!isContiguous(a) || a.skip) return [];
  const isWide = (dtype) => ['float32', 'float64'].includes(dtype);
  if (to === 'float16' && isWide(a.dtype)) return ['new Float16Array(out.buffer).set(a);'];
  const decode = 'new Float16Array(a.buffer).forEach((x, i) => { out[i] = x; });';
  return a.dtype === 'float16' && isWide(to) ? [decode] : [];
}

function cast(spec, to, demifloat) {
  const subnormalIn = dtypes[to].narrow ? to : spec.dtype;
  const a = operandOf(spec, 'only', { subnormalIn });
  const result = operand(to, a.shape);
  return {
    inputs: { a },
    result,
    demifloat,
    loops: copyLoops('a', a, result).concat(bfloat16Loops(a, to)),
    petamoriken: petamorikenLoops(a, to),
    numpy: (_, { a }, own) => numpyCast(own, a, to),
    onnx: (graph, { a }) => graph.cast(a, to),
    neverWidened: true,
  };
}

const widerOrHalf = (dtype) => (dtypes[dtype].narrow ? 'float32' : 'float16');

function join(spec) {
  const [a, b] = [operandOf(spec, 'only'), operandOf(spec, 'only')];
  const half = (offset) => ({ ...operand(spec.dtype, a.shape), offset });
  const [first, second] = [copyLoops('a', a, half(0)), copyLoops('b', b, half(countOf(a.shape)))];
  return {
    inputs: { a, b },
    result: operand(spec.dtype, [2, ...a.shape]),
    demifloat: `${spec.op}([a, b])`,
    loops: first.map((loop, i) => loop + second[i]),
    numpy: (np, { a, b }) => np[spec.op === 'stack' ? 'stack' : 'concatenate']([a, b]),
    neverWidened: true,
  };
}

function full(spec) {
  const result = operand(spec.dtype, [spec.size]);
  const first = storeNumber('out', result, ['0'], '1');
  return {
    inputs: {},
    result,
    demifloat: `full([${spec.size}], 1, '${spec.dtype}')`,
    loops: [`${first} out.fill(out[0]);`],
    numpy: (np) => np.full([spec.size], 1, spec.dtype),
  };
}

function fromList(spec) {
  const a = operandOf(spec, 'only', { dtype: 'float64', subnormalIn: spec.dtype, isList: true });
  const result = operand(spec.dtype, a.shape);
  const loop = repeat('i', spec.size, store('out', result, ['i'], 'a[i]'));
  return {
    inputs: { a },
    result,
    demifloat: `tensor(a, '${spec.dtype}')`,
    loops: dtypes[spec.dtype].codec ? [loop] : [loop, 'out.set(a);'],
  };
}

function toList(spec) {
  const a = operandOf(spec, 'only');
  const loop = repeat('i', spec.size, `list[i] = ${load('a', a, ['i'])};`);
  return {
    inputs: { a },
    demifloat: 'a.toArray()',
    loops: [`const list = new Array(${spec.size}); ${loop} return list;`],
    numpy: (_, { a }) => a.toArray(),
    neverWidened: true,
  };
}

function roundingReport(spec) {
  const a = operandOf(spec, 'only', { subnormalIn: spec.to });
  const { codec, smallestNormal } = dtypes[spec.to];
  const rounded = codec ? `${spec.to}Values[${spec.to}Encode(x)]` : 'Math.f16round(x)';
  const step = `
    const x = ${load('a', a, indicesOf(a.shape))}, y = ${rounded}, error = Math.abs(y - x);
    if (x !== x) nan++;
    else if (!Number.isFinite(y)) overflowed++;
    else {
      squares += error * error;
      if (error > worst) worst = error;
      if (error > relative * Math.abs(x)) relative = error / Math.abs(x);
      if (Math.abs(y) < ${smallestNormal}) y ? subnormal++ : x && flushed++;
    }`;
  return {
    inputs: { a },
    demifloat: `roundingReport(a, '${spec.to}').maxAbsError`,
    loops: [
      `let nan = 0, overflowed = 0, subnormal = 0, flushed = 0, squares = 0, worst = 0, relative = 0;
       ${nest(a.shape, step)}
       return nan + overflowed + subnormal + flushed + squares + relative >= 0 ? worst : NaN;`,
    ],
    tolerance: 1e-3,
  };
}

const family = 'conversion';
const ofLists = { family, kinds: ['float'], layouts: ['contiguous'], largest: 2 ** 20 };
const copying = { family: 'copies', kinds: real };

export const conversion = {
  encode: {
    family,
    dtypes: ['float32', 'float64'],
    targets: narrowFloats,
    takesOut: true,
    task(spec) {
      const task = cast(spec, spec.to, call(spec, ['a', `'${spec.to}'`]));
      return { ...task, typedArrays: isContiguous(task.inputs.a), asBits: true };
    },
  },
  decode: {
    family,
    dtypes: narrowFloats,
    targets: ['float32'],
    layouts: flat,
    takesOut: true,
    task: (spec) => ({
      ...cast(spec, spec.to, call(spec, ['a', `'${spec.dtype}'`])),
      typedArrays: true,
      asBits: true,
    }),
  },
  astype: {
    family,
    kinds: real,
    takesOut: true,
    task(spec) {
      const to = widerOrHalf(spec.dtype);
      return cast(spec, to, call({ ...spec, form: 'method' }, ['a', `'${to}'`]));
    },
  },
  assign: {
    family,
    kinds: real,
    takesOut: true,
    needsOut: true,
    task: (spec) => cast(spec, widerOrHalf(spec.dtype), 'out.assign(a)'),
  },
  roundingReport: {
    family,
    dtypes: ['float32', 'float64'],
    targets: narrowFloats,
    task: roundingReport,
  },
  tensor: { ...ofLists, task: fromList },
  toArray: { ...ofLists, task: toList },
  contiguous: {
    ...copying,
    layouts: ['step 2', 'reversed', 'transposed', 'rows of 3', 'broadcast'],
    task: (spec) => ({
      ...cast(spec, spec.dtype, 'a.contiguous()'),
      numpy: (_, { a }) => a.copy(),
    }),
  },
  concat: { ...copying, task: join },
  stack: { ...copying, task: join },
  full: { ...copying, layouts: ['contiguous'], data: ['normal'], task: full },
};
