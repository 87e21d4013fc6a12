import { accumulated, dtypes, fractional } from '../data/dtypes.js';
import { countOf, layouts, matrixShape, operand, operandOf } from '../data/operands.js';
import { call, indicesOf, loadNumber, nest, repeat, storeNumber } from './source.js';

const statistic = (dtype) => fractional(accumulated(dtype));

const summing = (step, finish, numpy, onnx, result = statistic) => ({
  state: { total: 0 },
  step,
  finish,
  numpy,
  onnx,
  result,
  rounds: true,
});
const spread = (finish, numpy, last) => ({
  ...summing('total += x; squares += x * x;', finish, numpy, (graph, x, reduce) => {
    const centred = graph.node('Sub', [x, reduce('ReduceMean', x, 1)]);
    return graph.node(last, [reduce('ReduceMean', graph.node('Mul', [centred, centred]))]);
  }),
  state: { total: 0, squares: 0 },
});
const variance = 'Math.abs(squares / count - (total / count) ** 2)';

// The negated comparison also lets a NaN in, which then stays.
const extreme = (name, onnx, start, keeps) => ({
  state: { best: start },
  step: `if (!(x ${keeps} best) && best === best) best = x;`,
  finish: 'best',
  numpy: name,
  onnx,
  result: (dtype) => dtype,
});
const place = (name, onnx, start, keeps) => ({
  state: { best: start, found: 0 },
  step: `if (!(x ${keeps} best) && best === best) { best = x; found = index; }`,
  finish: 'found',
  numpy: name,
  onnx,
  result: () => 'int32',
});
/** The data never settles the answer early, so that the whole array is read. */
const logical = (name, data, step, start) => ({
  state: { answer: start },
  step,
  finish: 'answer',
  numpy: name,
  result: () => 'bool',
  data: [data],
});

/** One row for each reduction. `step` folds the element `x`, at `index` of `count`, into `state`. */
const rows = {
  sum: summing('total += x;', 'total', 'sum', 'ReduceSum', accumulated),
  mean: summing('total += x;', 'total / count', 'mean', 'ReduceMean'),
  variance: spread(variance, 'variance', 'Identity'),
  std: spread(`Math.sqrt(${variance})`, 'std', 'Sqrt'),
  norm: summing('total += x * x;', 'Math.sqrt(total)', 'norm', 'ReduceL2'),
  min: extreme('min', 'ReduceMin', Infinity, '>='),
  max: extreme('max', 'ReduceMax', -Infinity, '<='),
  argmin: place('argmin', 'ArgMin', Infinity, '>='),
  argmax: place('argmax', 'ArgMax', -Infinity, '<='),
  any: logical('any', 'zeros', 'if (x !== 0) answer = 1;', 0),
  all: logical('all', 'ones', 'if (x === 0) answer = 0;', 1),
};

function loopOf({ state, step, finish }, a, axis, result) {
  const [rows, columns] = a.shape;
  const fold = (index) =>
    `const x = ${loadNumber('a', a, indicesOf(a.shape))}, index = ${index}; ${step}`;
  const declare = (value) =>
    Object.entries(state)
      .map(([name, start]) => `let ${name} = ${value(start)};`)
      .join(' ');
  const count = `const count = ${axis === undefined ? countOf(a.shape) : a.shape[axis]};`;
  if (axis === undefined) {
    const index = columns ? `i0 * ${columns} + i1` : 'i0';
    return `${count} ${declare(String)} ${nest(a.shape, fold(index))} return ${finish};`;
  }
  const keep = (index) => storeNumber('out', result, [index], finish);
  if (axis === 1) {
    return (
      count + repeat('i0', rows, declare(String) + repeat('i1', columns, fold('i1')) + keep('i0'))
    );
  }
  // Down the columns, the best loop still goes along the rows, with a state for each column.
  const loops = nest(a.shape, fold('i0')) + repeat('i1', columns, keep('i1'));
  const names = new RegExp(`\\b(${Object.keys(state).join('|')})\\b`, 'g');
  const arrays = declare((start) => `new Float64Array(${columns}).fill(${start})`);
  return count + arrays + loops.replace(names, '$1[i1]');
}

function onnxOf({ onnx, rounds }, dtype, axis, result) {
  return (graph, { a }) => {
    const x = rounds && result !== dtype ? graph.cast(a, result) : a;
    if (/^Arg/.test(onnx)) {
      const along = axis === undefined ? graph.node('Reshape', [x, graph.integers([-1])]) : x;
      return graph.node(onnx, [along], { axis: axis ?? 0, keepdims: 0 });
    }
    const axes = axis === undefined ? [] : [graph.integers([axis])];
    const reduce = (name, input, keepdims = 0) => graph.node(name, [input, ...axes], { keepdims });
    return typeof onnx === 'string' ? reduce(onnx, x) : onnx(graph, x, reduce);
  };
}

function taskOf(row, spec) {
  const { axis, dtype, size } = spec;
  const natural = layouts[spec.layout].shape(size);
  const shape = axis === undefined || natural.length === 2 ? natural : matrixShape(size);
  const a = operandOf(spec, 'only', { shape });
  const resultType = row.result(dtype);
  const result = axis === undefined ? undefined : operand(resultType, [shape[1 - axis]]);
  return {
    inputs: { a },
    result,
    demifloat: call(spec, ['a'], { axis }),
    loops: dtypes[dtype].kind === 'complex' ? [] : [loopOf(row, a, axis, result)],
    numpy: (np, { a }) =>
      row.numpy === 'norm' ? np.linalg.vector_norm(a, 2, axis) : np[row.numpy](a, axis),
    onnx: row.onnx && onnxOf(row, dtype, axis, resultType),
    tolerance: row.rounds ? 2e-3 : 0,
  };
}

export const reductions = Object.fromEntries(
  Object.entries(rows).map(([name, row]) => [
    name,
    {
      family: 'reductions',
      kinds: ['bool', 'integer', 'float', ...(['sum', 'mean'].includes(name) ? ['complex'] : [])],
      forms: ['function', 'method'],
      data: row.data,
      takesAxis: true,
      task: (spec) => taskOf(row, spec),
    },
  ]),
);
