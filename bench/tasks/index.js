// A case is plain data, such as {op: 'add', layout: 'transposed'}. Its operation makes a task of it:
//   inputs, result   the operands; without a result the task gives a number, or works `inPlace`
//   demifloat        an expression, or a function of the library and the tensors
//   loops            source texts of plain loops that fill `out` or return a number
//   petamoriken      the same, using @petamoriken/float16
//   numpy, onnx      recipes for numpy-ts and for an ONNX graph
//   tolerance        the relative difference allowed beyond the rounding of the result
import { dtypes } from '../data/dtypes.js';
import { conversion } from './conversion.js';
import { elementwise } from './elementwise.js';
import { jobs } from './jobs.js';
import { order } from './order.js';
import { products } from './products.js';
import { reductions } from './reductions.js';
import { scalars } from './scalars.js';

export const operations = {
  ...conversion,
  ...scalars,
  ...elementwise,
  ...reductions,
  ...products,
  ...order,
  ...jobs,
};

export const dtypesOf = ({ dtypes: listed, kinds }) =>
  listed ?? Object.keys(dtypes).filter((name) => kinds.includes(dtypes[name].kind));

/** A case with every axis filled in. */
export function complete(spec) {
  const operation = operations[spec.op];
  return {
    dtype: dtypesOf(operation)[0],
    to: operation.targets?.[0],
    size: operation.size ?? 2 ** 20,
    layout: operation.layouts?.[0] ?? 'contiguous',
    data: operation.data?.[0] ?? 'normal',
    form: 'function',
    out: Boolean(operation.takesOut),
    ...spec,
  };
}

export function sizeName(size) {
  if (size % 2 ** 20 === 0) return `${size / 2 ** 20}M`;
  return size % 2 ** 10 === 0 ? `${size / 2 ** 10}K` : String(size);
}

/** Names the axes that differ from the plainest case. */
export function nameOf(spec) {
  const operation = operations[spec.op];
  if (operation.size)
    return spec.size === operation.size ? spec.op : `${spec.op} ${sizeName(spec.size)}`;
  const unless = (usual, value) => value !== usual && value;
  return [
    spec.op,
    spec.dtype,
    spec.other ? `with ${spec.other}` : spec.to && `to ${spec.to}`,
    sizeName(spec.size),
    spec.axis !== undefined && `axis ${spec.axis}`,
    spec.scalar && `scalar ${spec.scalar}`,
    unless('contiguous', spec.layout),
    unless('normal', spec.data),
    unless('function', spec.form),
    spec.shared && 'shared',
    operation.takesOut && !spec.out && 'new',
  ]
    .filter(Boolean)
    .join(' ');
}

export const isNarrow = ({ dtype, to = dtype }) =>
  Boolean(dtypes[dtype].narrow || dtypes[to].narrow);
