// The rules for one element, in exact arithmetic.
import { bytesOf, kindOf, rangeOf } from './dtypes.js';
import { nearest } from './rounding.js';

export const COMPARISONS = {
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
  eq: (a, b) => a <= b && a >= b,
  ne: (a, b) => !(a <= b && a >= b),
};

/** For two bigints or two numbers; JavaScript's `%` is exact, but takes the dividend's sign. */
export const ARITHMETIC = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  remainder(a, b) {
    const rest = a % b;
    if (rest === 0) return b < 0 ? -0 : 0;
    return rest !== 0n && rest < 0 !== b < 0 ? rest + b : rest;
  },
};

export const BITWISE = {
  bitwiseAnd: (a, b) => a & b,
  bitwiseOr: (a, b) => a | b,
  bitwiseXor: (a, b) => a ^ b,
};

export const OPERATORS = { ...ARITHMETIC, ...BITWISE, ...COMPARISONS };

export function fits(integer, dtype) {
  const [min, max] = rangeOf(dtype);
  return integer >= min && integer <= max;
}

function toInteger(value, dtype, { saturate, fromFloat }) {
  const [min, max] = rangeOf(dtype);
  let whole = fromFloat ? Math.trunc(value) : value;
  if (saturate) whole = whole < min ? min : whole > max ? max : whole || 0;
  if (fromFloat && !fits(whole, dtype)) return undefined;
  const wrapped = (min < 0 ? BigInt.asIntN : BigInt.asUintN)(8 * bytesOf(dtype), BigInt(whole));
  return bytesOf(dtype) === 8 ? wrapped : Number(wrapped);
}

/** What a cast makes of a value, or undefined where it does not fit. */
export function cast(value, dtype, { saturate = false, fromFloat = false } = {}) {
  const parts = typeof value === 'object' ? value : { re: value, im: 0 };
  const re = typeof parts.re === 'boolean' ? Number(parts.re) : parts.re;
  switch (kindOf(dtype)) {
    case 'bool':
      return COMPARISONS.ne(re, 0) || parts.im !== 0;
    case 'int':
      return toInteger(re, dtype, { saturate, fromFloat });
    case 'float':
      return nearest(re, dtype, saturate);
    default: {
      const part = dtype === 'complex64' ? 'float32' : 'float64';
      return { re: nearest(re, part, saturate), im: nearest(parts.im, part, saturate) };
    }
  }
}
