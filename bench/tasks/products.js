import { accumulated, dtypes } from '../data/dtypes.js';
import { countOf, matrixShape, operand, operandOf } from '../data/operands.js';
import { call, loadNumber, repeat, storeNumber } from './source.js';

/** A loop for dot products along the rows of `a`, or along `a` itself. */
function byDots(a, b, result) {
  const product = `${loadNumber('a', a, ['i', 'k'])} * ${loadNumber('b', b, ['k'])}`;
  const dot = `let total = 0; ${repeat('k', b.shape[0], `total += ${product};`)}`;
  if (!result) return `${dot} return total;`;
  return repeat('i', a.shape[0], dot + storeNumber('out', result, ['i'], 'total'));
}

/** A loop that adds up scaled rows of `b`, and so reads it in order. */
function byRows(a, b, result) {
  const [depth, columns] = b.shape;
  const addRow = `const scale = ${loadNumber('a', a, ['i', 'k'])};
    ${repeat('j', columns, `totals[j] += scale * ${loadNumber('b', b, ['k', 'j'])};`)}`;
  const line = `totals.fill(0); ${repeat('k', depth, addRow)}
    ${repeat('j', columns, storeNumber('out', result, ['i', 'j'], 'totals[j]'))}`;
  return `const totals = new Float64Array(${columns}); ${repeat('i', countOf(a.shape) / depth, line)}`;
}

function product(spec, op, a, b) {
  const dtype = accumulated(spec.dtype);
  const shape = [...a.shape.slice(0, -1), ...b.shape.slice(1)];
  const result = shape.length ? operand(dtype, shape) : undefined;
  const loop = (b.shape.length === 1 ? byDots : byRows)(a, b, result);
  return {
    inputs: { a, b },
    result,
    elements: countOf(a.shape) * (b.shape[1] ?? 1),
    demifloat: call({ ...spec, op }, ['a', 'b']),
    loops: dtypes[spec.dtype].kind === 'complex' ? [] : [loop],
    numpy: (np, { a, b }) => np[op](a, b),
    onnx: (graph, { a, b }) =>
      graph.node(
        'MatMul',
        [a, b].map((x) => (dtype === spec.dtype ? x : graph.cast(x, dtype))),
      ),
    tolerance: 2e-3,
  };
}

const plain = (spec, shape) => operand(spec.dtype, shape, { data: spec.data });

/** Rows of 768, as embeddings have, where the size allows. */
const embeddings = (size) =>
  size > 768 && size % 768 === 0 ? [size / 768, 768] : matrixShape(size);

const common = {
  family: 'products',
  kinds: ['integer', 'float', 'complex'],
  forms: ['function', 'method'],
};
const vectorLayouts = ['contiguous', 'odd offset', 'step 2', 'reversed'];
const ofMatrices = { ...common, layouts: [...vectorLayouts, 'transposed'], takesOut: true };

export const products = {
  dot: {
    ...common,
    layouts: vectorLayouts,
    task: (spec) => product(spec, 'dot', operandOf(spec, 'only'), plain(spec, [spec.size])),
  },
  'matrix @ vector': {
    ...ofMatrices,
    task(spec) {
      const shape = embeddings(spec.size);
      return product(spec, 'matmul', operandOf(spec, 'only', { shape }), plain(spec, [shape[1]]));
    },
  },
  'vector @ matrix': {
    ...ofMatrices,
    task(spec) {
      const shape = embeddings(spec.size);
      return product(spec, 'matmul', plain(spec, [shape[0]]), operandOf(spec, 'only', { shape }));
    },
  },
  matmul: {
    ...ofMatrices,
    // Its work grows faster than its operands.
    largest: 2 ** 20,
    costly: true,
    task(spec) {
      const shape = matrixShape(spec.size);
      const b = plain(spec, shape.toReversed());
      return product(spec, 'matmul', operandOf(spec, 'only', { shape }), b);
    },
  },
};
