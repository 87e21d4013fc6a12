import { dtypes, fractional } from '../data/dtypes.js';
import { operand, operandOf } from '../data/operands.js';
import { elementwiseRows } from './elementwise-rows.js';
import { call, indicesOf, load, loadNumber, nest, repeat, store } from './source.js';

/** Each of `a`, `b` and `c` that the operation takes: an operand, or a number. */
function operandsOf(spec, { arity, third, positive, fraction = 0.7 }) {
  const scalar = dtypes[spec.dtype].eps ? fraction : 3;
  if (arity === 1 || spec.scalar) {
    const array = operandOf(spec, 'only', { positive });
    if (arity === 1) return { a: array };
    return spec.scalar === 'left' ? { a: scalar, b: array } : { a: array, b: scalar };
  }
  const a = operandOf(spec, 'first', { positive });
  const b = operandOf(spec, 'second', { positive, dtype: spec.other });
  if (!third) return { a, b };
  return { a, b, c: operand(third === 'same' ? spec.dtype : third, a.shape) };
}

const isArray = (value) => typeof value !== 'number';

function loopsOf(row, spec, operands, result) {
  const type = dtypes[spec.dtype];
  if (type.kind === 'complex') return [];
  const indices = indicesOf(result.shape);
  const asNumbers = row.result === fractional;
  // What stays the same along a row is read once, as anyone would write it.
  const [perRow, perElement] = [[], []];
  for (const [name, value] of Object.entries(operands)) {
    const text = isArray(value)
      ? (asNumbers ? loadNumber : load)(name, value, indices)
      : `${value}${type.big && !asNumbers ? 'n' : ''}`;
    const varies = isArray(value) && value.shape.at(-1) > 1;
    (varies ? perElement : perRow).push(`const ${name}Value = ${text};`);
  }
  return [typeof row.loop === 'function' ? row.loop(type) : row.loop].flat().map((expression) => {
    const value = expression.replace(/\b[abc]\b/g, '$&Value');
    const body = perElement.join(' ') + store('out', result, indices, value);
    const line = perRow.join(' ') + repeat(indices.at(-1), result.shape.at(-1), body);
    return nest(result.shape.slice(0, -1), line);
  });
}

function callOf(row, spec, operands) {
  const names = row.operands ?? Object.keys(operands);
  const textOf = (name) => (name in operands && !isArray(operands[name]) ? operands[name] : name);
  if (spec.form === 'expr') {
    const template = (row.infix ?? `${spec.op}(${names.join(', ')})`).replace(
      /\b[abc]\b/g,
      (name) => `\${${textOf(name)}}`,
    );
    return `expr${spec.out ? '({ out })' : ''}\`${template}\``;
  }
  if (!row.compound) return call(spec, names.map(textOf));
  return call({ ...spec, op: 'add' }, [call({ ...spec, op: 'mul' }, ['a', 'b']), 'c']);
}

function numpyOf({ numpy }, { a, b }) {
  if (typeof numpy !== 'string') return (np, x, own) => numpy(np, own, x.a, x.b, x.c);
  // numpy-ts takes a number only on the right.
  if (!isArray(a)) return (np, x, own) => np[numpy](own(np.full([1], a, x.b.dtype)), x.b);
  return (np, x) => np[numpy](x.a, x.b ?? b);
}

function onnxOf({ third, ...row }, operands, dtype) {
  const onnx = (dtype === 'bool' && row.onnxOfBools) || row.onnx;
  if (!onnx) return undefined;
  return (graph, arrays) => {
    graph.dtype = dtype;
    const values = Object.entries(operands).map(([name, value]) => {
      if (!isArray(value)) return graph.scalar(value);
      return value.dtype === dtype || third ? arrays[name] : graph.cast(arrays[name], dtype);
    });
    return typeof onnx === 'string' ? graph.node(onnx, values) : onnx(graph, ...values);
  };
}

function taskOf(row, spec) {
  const operands = operandsOf(spec, row);
  const inputs = Object.fromEntries(Object.entries(operands).filter(([, value]) => isArray(value)));
  const { shape } = Object.values(inputs)[0];
  const result = operand(spec.to ?? row.result?.(spec.dtype) ?? spec.dtype, shape);
  // ONNX has no promotion, and divides integers as integers.
  const computed = row.result === fractional || spec.other ? result.dtype : spec.dtype;
  return {
    inputs,
    result,
    demifloat: callOf(row, spec, operands),
    loops: loopsOf(row, spec, operands, result),
    numpy: numpyOf(row, operands),
    onnx: onnxOf(row, operands, computed),
  };
}

export const elementwise = Object.fromEntries(
  Object.entries(elementwiseRows).map(([name, row]) => [
    name,
    {
      family: row.infix ? 'operators' : 'functions',
      kinds: row.kinds,
      forms: ['function', 'method', 'expr', 'typed arrays'],
      takesOut: true,
      takesScalar: row.arity === 2 && !row.third,
      task: (spec) => taskOf(row, spec),
    },
  ]),
);
