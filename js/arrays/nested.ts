// Nested JS arrays, in and out.
import { code, isComplex } from '../dtypes.ts';
import { show } from '../errors.ts';
import { convert, storeScalars, zeros } from '../runtime/tensors.ts';
import type { Complex, Nested, Scalar } from '../types.ts';
import type { View } from './view.ts';

const maxDepth = 32;

/** A complex number is copied, so that its getters run only once. */
export function asScalar(value: unknown): Scalar | undefined {
  if (typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean') {
    return value;
  }
  if (typeof value !== 'object' || value === null) return undefined;
  const { re, im } = value as Complex;
  return typeof re === 'number' && typeof im === 'number' ? { re, im } : undefined;
}

/** The shape that the first row at each depth has, and the first thing inside them all. */
export function outline(caller: string, rows: unknown): { shape: number[]; first: unknown } {
  const shape: number[] = [];
  let first = rows;
  for (; Array.isArray(first); first = first[0]) {
    if (shape.push(first.length) > maxDepth) {
      throw new RangeError(
        `${caller}: the array is nested past ${maxDepth} dimensions, or holds itself`,
      );
    }
  }
  return { shape, first };
}

/** Whether its innermost rows are typed arrays or tensors. */
export function holdsArrays(caller: string, rows: unknown[]): boolean {
  const { first } = outline(caller, rows);
  return typeof first === 'object' && first !== null && ('length' in first || 'dims' in first);
}

/** Whether it is a JS array of bigints, which have no dtype of their own that holds them all. */
export function holdsBigints(caller: string, rows: unknown): boolean {
  if (!Array.isArray(rows) || typeof outline(caller, rows).first !== 'bigint') return false;
  return rows.flat(maxDepth).every((item) => typeof item === 'bigint');
}

function badItem(caller: string, item: unknown, index: number, length?: number): Error {
  const isRow = Array.isArray(item);
  if (!isRow && asScalar(item) === undefined) {
    return new TypeError(
      `${caller}: the array has ${show(item)} at index ${index}; it may hold only numbers, bigints, booleans and {re, im}`,
    );
  }
  const found = isRow ? `a row of ${item.length}` : 'a scalar';
  const expected = length === undefined ? 'a scalar' : `a row of ${length}`;
  return new RangeError(
    `${caller}: the array is ragged: index ${index} has ${found} where the first has ${expected}`,
  );
}

/** Visits the innermost rows in order, until `visit` returns false. */
function everyRow(
  caller: string,
  rows: unknown[],
  shape: readonly number[],
  visit: (row: unknown[]) => boolean,
  depth = 1,
): boolean {
  if (depth === shape.length) return visit(rows);
  for (let i = 0; i < shape[depth - 1]; i++) {
    const row = rows[i];
    if (!Array.isArray(row) || row.length !== shape[depth]) {
      throw badItem(caller, row, i, shape[depth]);
    }
    if (!everyRow(caller, row, shape, visit, depth + 1)) return false;
  }
  return true;
}

function copyNumbers(
  row: unknown[],
  length: number,
  numbers: Float64Array,
  start: number,
): boolean {
  for (let i = 0; i < length; i++) {
    const item = row[i];
    if (typeof item !== 'number') return false;
    numbers[start + i] = item;
  }
  return true;
}

const ownDTypes = { boolean: code.bool, bigint: code.int64, number: code.float64 };

/** Numbers stay float64, which casts as they would. Other values go straight to `target`, if given. */
export function fromNested(
  caller: string,
  rows: unknown[],
  target?: number,
  saturate = false,
): View {
  const { shape, first } = outline(caller, rows);
  const length = shape[shape.length - 1];
  if (typeof first === 'number' || length === 0) {
    const view = zeros(caller, code.float64, shape);
    let start = -length;
    const copyRow = (row: unknown[]) => {
      start += length;
      return copyNumbers(row, length, view.storage as Float64Array, start);
    };
    if (everyRow(caller, rows, shape, copyRow)) return view;
  }
  const scalars: Scalar[] = [];
  let own = code.bool;
  everyRow(caller, rows, shape, (row) => {
    for (let i = 0; i < length; i++) {
      const scalar = asScalar(row[i]);
      if (scalar === undefined) throw badItem(caller, row[i], i);
      own = Math.max(own, ownDTypes[typeof scalar as keyof typeof ownDTypes] ?? code.complex128);
      scalars.push(scalar);
    }
    return true;
  });
  const view = zeros(caller, target ?? own, shape);
  storeScalars(caller, view, scalars, saturate);
  return view;
}

/** A function of its own, so that the engine keeps these rows as unboxed doubles. */
function rowOfNumbers(values: Float64Array, start: number, length: number): number[] {
  const row: number[] = new Array(length);
  for (let i = 0; i < length; i++) row[i] = values[start + i];
  return row;
}

export function toNested(caller: string, view: View): Nested<Scalar> {
  const { dtype, shape } = view;
  const isExact = dtype === code.bool || dtype === code.int64 || dtype === code.uint64;
  const wide = isExact ? dtype : isComplex(dtype) ? code.complex128 : code.float64;
  const values = convert(caller, view, wide).storage as Float64Array;
  const valueAt = (i: number): Scalar => {
    if (wide === code.complex128) return { re: values[2 * i], im: values[2 * i + 1] };
    return wide === code.bool ? values[i] !== 0 : values[i];
  };
  /** The `index`th of all the rows at this depth. */
  const nest = (depth: number, index: number): Nested<Scalar> => {
    if (depth === shape.length) return valueAt(index);
    const length = shape[depth];
    const start = index * length;
    if (depth + 1 === shape.length && wide === code.float64) {
      return rowOfNumbers(values, start, length);
    }
    const row: Nested<Scalar>[] = new Array(length);
    for (let i = 0; i < length; i++) row[i] = nest(depth + 1, start + i);
    return row;
  };
  return nest(0, 0);
}
