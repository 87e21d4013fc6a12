// Whole jobs, each written as a user of each contender would write it.
import { hasNativeFloat16, viewAs } from '../data/dtypes.js';
import { countOf, operand } from '../data/operands.js';
import { numpyCast, numpyLargest, numpySoftmax } from './numpy-recipes.js';
import { selection } from './order.js';
import { load, nest, repeat, store } from './source.js';

/** `shape` is that of the job's main input. Another size changes its first axis. */
function job(shape, task, more) {
  const rest = shape.slice(1);
  return {
    family: 'jobs',
    dtypes: ['float16'],
    size: countOf(shape),
    task: ({ size }) => task([Math.max(16, Math.round(size / countOf(rest))), ...rest]),
    ...more,
  };
}

const intoOut = { takesOut: true, needsOut: true };
const ij = ['i0', 'i1'];

function texture([pixels]) {
  const a = operand('float32', [pixels, 3]);
  const result = operand('float16', [pixels, 4]);
  const channels = (clamp) =>
    [0, 1, 2].map(
      (c) => `{ const x = ${load('a', a, ['i', c])}; ${store('out', result, ['i', c], clamp)} }`,
    );
  return {
    inputs: { a },
    result,
    demifloat(_, { a, out }) {
      out.slice(null, [0, 3]).assign(a, { saturate: true });
      out.select(1, 3).assign(1);
      return out;
    },
    loops: [
      'Math.min(Math.max(x, -65504), 65504)',
      'x > 65504 ? 65504 : x < -65504 ? -65504 : x',
    ].map((clamp) =>
      repeat('i', pixels, channels(clamp).join('') + store('out', result, ['i', 3], 1)),
    ),
    numpy(np, { a }, own) {
      const colour = own(own(np.clip(a, -65504, 65504)).astype('float16'));
      return np.concatenate([colour, own(np.ones([pixels, 1], 'float16'))], 1);
    },
    onnx(graph, { a }) {
      graph.dtype = 'float32';
      const colour = graph.node('Clip', [a, graph.scalar(-65504), graph.scalar(65504)]);
      const padded = graph.node('Pad', [colour, graph.integers([0, 0, 0, 1]), graph.scalar(1)]);
      return graph.cast(padded, 'float16');
    },
  };
}

function readback([rows, length]) {
  const pitch = Math.ceil(length / 128) * 128;
  const a = operand('float16', [rows, pitch], { slice: [0, length, 1] });
  const result = operand('float32', a.shape);
  return {
    inputs: { a },
    result,
    demifloat: (_, { a, out }) => a.astype('float32', { out }),
    loops: [nest(a.shape, store('out', result, ij, load('a', a, ij)))],
    numpy: (_, { a }, own) => numpyCast(own, a, 'float32'),
    neverWidened: true,
    onnx: (graph, { a }) => graph.cast(a, 'float32'),
  };
}

function vertices([count]) {
  // Close enough to 1 that thousands of calls stay finite, and far enough for the check to see one.
  const factor = 1 + 2 ** -8;
  const a = operand('float16', [count, 16], { slice: [6, 9, 1] });
  const scale = (c) => store('a', a, ['i', c], `${load('a', a, ['i', c])} * ${factor}`);
  return {
    inputs: { a },
    inPlace: true,
    demifloat: ({ mul }, { a }) => mul(a, factor, { out: a }),
    loops: [repeat('i', count, [0, 1, 2].map(scale).join(''))],
    numpy: (np, { a }, own) => np.copyto(a, own(np.multiply(a, factor))),
    neverWidened: true,
  };
}

function maskedChunk([length]) {
  const rewrite = (storage) => {
    const bits = viewAs(Uint16Array, storage);
    for (let i = 0; i < length; i++) bits[i] = (bits[i] << 8) | (bits[i] >> 8);
  };
  const result = operand('float16', [length]);
  const mask = (value) =>
    `const view = new DataView(a.buffer);
     ${repeat('i', length, `const x = view.getFloat16(2 * i); out[i] = ${value};`)}`;
  return {
    inputs: { a: operand('float16', [length], { rewrite }) },
    result,
    demifloat({ expr, fromBuffer }, { a, out }) {
      const x = fromBuffer(a.bytes, 'float16', { littleEndian: false });
      return expr({ out })`${x} * (${x} > 0.5)`;
    },
    loops: hasNativeFloat16 ? ['x * +(x > 0.5)', 'x > 0.5 ? x : 0'].map(mask) : [],
    numpy(np, { a }, own) {
      const x = own(np.byteswap(a));
      return np.multiply(x, own(np.greater(x, 0.5)));
    },
    neverWidened: true,
  };
}

function nearest([count, dimensions]) {
  const a = operand('float16', [count, dimensions]);
  const { declare, reset, offer } = selection(10);
  const step = `const x = ${load('a', a, ['i', 'k'])}; dot += x * b[k]; squares += x * x;`;
  const score = `let dot = 0, squares = 0; ${repeat('k', dimensions, step)}
    const score = dot / Math.sqrt(squares); ${offer('score', 'i')}`;
  return {
    inputs: { a, b: operand('float32', [dimensions]) },
    result: operand('float32', [10]),
    demifloat: ({ div, matmul, norm, topk }, { a, b }) =>
      topk(div(matmul(a, b), norm(a, { axis: 1 })), 10).values,
    loops: [`${declare} ${reset} ${repeat('i', count, score)} out.set(best);`],
    numpy(np, { a, b }, own) {
      const wide = own(a.astype('float32'));
      const norms = own(np.sqrt(own(np.vecdot(wide, wide))));
      const scores = np.divide(own(np.matmul(wide, b)), norms);
      return numpyLargest(np, own, own(scores), 10);
    },
    neverWidened: true,
    onnx(graph, { a, b }) {
      const wide = graph.cast(a, 'float32');
      const norms = graph.node('ReduceL2', [wide, graph.integers([1])], { keepdims: 0 });
      return graph.topk(graph.node('Div', [graph.node('MatMul', [wide, b]), norms]), 10);
    },
    tolerance: 1e-4,
  };
}

function logits([length]) {
  const a = operand('float16', [length]);
  const { declare, reset, offer } = selection(5);
  const x = load('a', a, ['i']);
  return {
    inputs: { a },
    result: operand('float32', [5]),
    demifloat: ({ softmax, topk }, { a }) => topk(softmax(a), 5).values,
    loops: [
      `const p = new Float32Array(${length}); let top = -Infinity, total = 0; ${declare} ${reset}
       ${repeat('i', length, `const x = ${x}; if (x > top) top = x;`)}
       ${repeat('i', length, `total += p[i] = Math.exp(${x} - top);`)}
       const scale = 1 / total;
       ${repeat('i', length, `const x = (p[i] *= scale); ${offer('x', 'i')}`)} out.set(best);`,
    ],
    numpy: (np, { a }, own) => numpyLargest(np, own, own(numpySoftmax(np, own, a, 'float32')), 5),
    neverWidened: true,
    onnx: (graph, { a }) => graph.topk(graph.node('Softmax', [graph.cast(a, 'float32')]), 5),
    tolerance: 1e-4,
  };
}

function onnxClimate(graph, { a }) {
  graph.dtype = 'float32';
  const overTime = (x) => graph.node('ReduceSum', [x, graph.integers([0])]);
  const wide = graph.cast(a, 'float32');
  const known = graph.node('Equal', [wide, wide]);
  const x = graph.node('Where', [known, wide, graph.scalar(0)]);
  const count = overTime(graph.cast(known, 'float32'));
  const mean = graph.node('Div', [overTime(x), count]);
  const meanSquare = graph.node('Div', [overTime(graph.node('Mul', [x, x])), count]);
  const variance = graph.node('Sub', [meanSquare, graph.node('Mul', [mean, mean])]);
  return graph.node('Concat', [mean, graph.node('Sqrt', [variance])], { axis: 0 });
}

function climate([days, ...grid]) {
  const cells = countOf(grid);
  const step = `const x = ${load('a', operand('float16', [days, cells]), ij)};
    if (x === x) { counts[i1]++; totals[i1] += x; squares[i1] += x * x; }`;
  const finish = `const mean = (out[i] = totals[i] / counts[i]);
    out[${cells} + i] = Math.sqrt(squares[i] / counts[i] - mean * mean);`;
  return {
    inputs: { a: operand('float16', [days, ...grid], { data: 'mixed' }) },
    result: operand('float32', [2, ...grid]),
    demifloat({ mean, stack, std }, { a }) {
      const overTime = { axis: 0, skipNaN: true };
      return stack([mean(a, overTime), std(a, overTime)]);
    },
    loops: [
      `const totals = new Float64Array(${cells}), squares = new Float64Array(${cells});
       const counts = new Int32Array(${cells});
       ${nest([days, cells], step)} ${repeat('i', cells, finish)}`,
    ],
    numpy(np, { a }, own) {
      const wide = own(a.astype('float32'));
      return np.stack([own(np.nanmean(wide, 0)), own(np.nanstd(wide, 0))]);
    },
    neverWidened: true,
    onnx: onnxClimate,
    tolerance: 1e-4,
  };
}

function toneMap(shape) {
  const length = countOf(shape);
  const x = load('a', operand('float16', [length]), ['i']);
  return {
    inputs: { a: operand('float16', shape, { positive: true }) },
    result: operand('uint8', shape),
    demifloat: ({ expr }, { a, out }) =>
      expr({ out, casting: 'unsafe', saturate: true })`255 * ${a} / (1 + ${a}) + 0.5`,
    loops: ['y > 255 ? 255 : y > 0 ? y : 0', 'Math.min(Math.max(y, 0), 255)'].map((clamp) =>
      repeat('i', length, `const x = ${x}, y = (255 * x) / (1 + x) + 0.5; out[i] = ${clamp};`),
    ),
    numpy(np, { a }, own) {
      const x = own(a.astype('float32'));
      const mapped = own(np.divide(own(np.multiply(x, 255)), own(np.add(x, 1))));
      return own(np.clip(own(np.add(mapped, 0.5)), 0, 255)).astype('uint8');
    },
    neverWidened: true,
    onnx(graph, { a }) {
      graph.dtype = 'float32';
      const x = graph.cast(a, 'float32');
      const mapped = graph.node('Div', [x, graph.node('Add', [x, graph.scalar(1)])]);
      return graph.node('QuantizeLinear', [mapped, graph.scalar(1 / 255)]);
    },
    // One level, where a value lies on a boundary.
    tolerance: 0.011,
  };
}

export const jobs = {
  'RGB pixels to a float16 RGBA texture': job([1920 * 1080, 3], texture, intoOut),
  'padded GPU readback to float32': job([1000, 1000 * 4], readback, intoOut),
  'vertex attribute scaled in place': job([2 ** 18, 3], vertices),
  'big-endian chunk masked by a threshold': job([2 ** 20], maskedChunk, intoOut),
  '10 nearest embeddings by cosine': job([100_000, 768], nearest),
  'softmax and top 5 of logits': job([150_000], logits),
  'mean and std of a grid over time': job([365, 180, 360], climate),
  'tone-mapping a 4K frame': job([2160, 3840, 4], toneMap, intoOut),
};
