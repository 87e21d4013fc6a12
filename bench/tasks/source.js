// Builds the source text of plain loops and of calls to the library.
import { dtypes } from '../data/dtypes.js';

/** The index in storage of the element at `indices`, which align with the last axes. */
function position({ shape, strides, offset }, indices) {
  const terms = shape.flatMap((length, axis) => {
    const index = indices.at(axis - shape.length);
    if (length === 1 || strides[axis] === 0) return [];
    return strides[axis] === 1 ? index : `${index} * ${strides[axis]}`;
  });
  return [...(offset ? [offset] : []), ...terms].join(' + ') || '0';
}

/** An element as its array gives it: a bigint for the 64-bit integers. */
export function load(name, array, indices) {
  const element = `${name}[${position(array, indices)}]`;
  return dtypes[array.dtype].codec ? `${array.dtype}Values[${element}]` : element;
}

export function loadNumber(name, array, indices) {
  const element = load(name, array, indices);
  return dtypes[array.dtype].big ? `Number(${element})` : element;
}

export function store(name, array, indices, value) {
  const encoded = dtypes[array.dtype].codec ? `${array.dtype}Encode(${value})` : value;
  return `${name}[${position(array, indices)}] = ${encoded};`;
}

export const storeNumber = (name, array, indices, value) =>
  store(name, array, indices, dtypes[array.dtype].big ? `BigInt(${value})` : value);

export const repeat = (index, length, body) =>
  `for (let ${index} = 0; ${index} < ${length}; ${index}++) { ${body} }`;

export const indicesOf = (shape) => shape.map((_, axis) => `i${axis}`);

/** Nested loops over a shape, whose indices are `i0`, `i1` and so on. */
export const nest = (shape, body) =>
  shape.reduceRight((inner, length, axis) => repeat(`i${axis}`, length, inner), body);

function optionsText(options) {
  const fields = Object.entries(options).filter(([, text]) => text !== undefined);
  return fields.length ? `{ ${fields.map((field) => field.join(': ')).join(', ')} }` : undefined;
}

/** A call of a case's operation as a function or a method, with `out` if the case has one. */
export function call(spec, operands, options = {}) {
  const last = optionsText({ ...options, out: spec.out ? 'out' : undefined });
  const all = last ? [...operands, last] : operands;
  return spec.form === 'method'
    ? `${all[0]}.${spec.op}(${all.slice(1).join(', ')})`
    : `${spec.op}(${all.join(', ')})`;
}
