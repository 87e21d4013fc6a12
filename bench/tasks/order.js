// Operations on whole lines along the last axis: sorting, selection and softmax.
import { accumulated, dtypes, fractional } from '../data/dtypes.js';
import { isContiguous, operand, operandOf } from '../data/operands.js';
import { numpyLargest, numpySoftmax } from './numpy-recipes.js';
import { call, indicesOf, load, loadNumber, nest, repeat, store, storeNumber } from './source.js';

/** The pieces of a loop over the lines of a case's operand, and over the index `j` in each. */
function linesOf(spec) {
  const a = operandOf(spec, 'only');
  const length = a.shape.at(-1);
  const outer = a.shape.slice(0, -1);
  return {
    a,
    length,
    outer,
    at: [...indicesOf(outer), 'j'],
    eachLine: (body) => nest(outer, body),
    along: (body, count = length) => repeat('j', count, body),
  };
}

function sort(spec) {
  const { a, length, at, eachLine, along } = linesOf(spec);
  const result = operand(spec.dtype, a.shape);
  const { codec, Storage } = dtypes[spec.dtype];
  const throughLine = `const line = new ${codec ? 'Float32Array' : Storage.name}(${length});
    ${eachLine(`${along(`line[j] = ${load('a', a, at)};`)} line.sort(); ${along(store('out', result, at, 'line[j]'))}`)}`;
  const direct = !codec && isContiguous(a) && a.shape.length === 1;
  return {
    inputs: { a },
    result,
    demifloat: call(spec, ['a']),
    loops: [direct ? 'out.set(a); out.sort();' : throughLine],
    numpy: (np, { a }) => np.sort(a),
  };
}

function argsort(spec) {
  const { a, length, at, eachLine, along } = linesOf(spec);
  const result = operand('int32', a.shape);
  const line = `
    ${along(`const x = ${loadNumber('a', a, at)}; keys[j] = x === x ? x : Infinity; order[j] = j;`)}
    order.sort(compare);
    ${along(store('out', result, at, 'order[j]'))}`;
  return {
    inputs: { a },
    result,
    demifloat: call(spec, ['a']),
    loops: [
      `const keys = new Float64Array(${length}), order = new Int32Array(${length});
       const compare = (i, j) => keys[i] - keys[j] || i - j; ${eachLine(line)}`,
    ],
    numpy: (np, { a }) => np.argsort(a),
  };
}

/** Source that keeps the `k` largest of the scores offered to it in `best`, and where they were. */
export const selection = (k) => ({
  declare: `const best = new Float64Array(${k}), places = new Int32Array(${k});`,
  reset: 'best.fill(-Infinity); let least = -Infinity;',
  offer: (score, place) => `if (!(${score} <= least) && least === least) {
    let slot = ${k - 1};
    for (; slot > 0 && !(${score} <= best[slot - 1]) && best[slot - 1] === best[slot - 1]; slot--) {
      best[slot] = best[slot - 1];
      places[slot] = places[slot - 1];
    }
    best[slot] = ${score}; places[slot] = ${place}; least = best[${k - 1}];
  }`,
});

function topk(spec) {
  const { a, length, outer, at, eachLine, along } = linesOf(spec);
  const k = Math.min(5, length - 1);
  const result = operand(spec.dtype, [...outer, k]);
  const { declare, reset, offer } = selection(k);
  const search = along(`const x = ${loadNumber('a', a, at)}; ${offer('x', 'j')}`);
  return {
    inputs: { a },
    result,
    demifloat: `${call(spec, ['a', k])}.values`,
    loops: [
      declare + eachLine(reset + search + along(storeNumber('out', result, at, 'best[j]'), k)),
    ],
    numpy: outer.length ? undefined : (np, { a }, own) => numpyLargest(np, own, a, k),
    onnx: (graph, { a }) => graph.topk(a, k),
  };
}

function softmax(spec) {
  const { a, at, eachLine, along } = linesOf(spec);
  const result = operand(fractional(accumulated(spec.dtype)), a.shape);
  const [x, power] = [loadNumber('a', a, at), load('out', result, at)];
  const line = `let top = -Infinity, total = 0;
    ${along(`const x = ${x}; if (x > top) top = x;`)}
    ${along(`total += ${power} = Math.exp(${x} - top);`)}
    const scale = 1 / total;
    ${along(`${power} *= scale;`)}`;
  return {
    inputs: { a },
    result,
    demifloat: call(spec, ['a']),
    loops: [eachLine(line)],
    numpy: (np, { a }, own) => numpySoftmax(np, own, a, result.dtype),
    neverWidened: true,
    onnx: (graph, { a }) => graph.node('Softmax', [graph.cast(a, result.dtype)]),
    tolerance: 2e-3,
  };
}

const common = {
  family: 'order',
  kinds: ['bool', 'integer', 'float'],
  forms: ['function', 'method'],
};

export const order = {
  sort: { ...common, costly: true, task: sort },
  argsort: { ...common, costly: true, task: argsort },
  topk: { ...common, task: topk },
  softmax: { ...common, family: 'functions', takesOut: true, task: softmax },
};
