// The elementwise functions. They broadcast and promote as NumPy's do.
import { type Binary, binary, type Ternary, ternary, type Unary, unary } from './signatures.ts';

/** `a + b`. Integers wrap; for bools it is or. */
export const add: Binary = binary('add');
/** `a - b`. Integers wrap. */
export const sub: Binary = binary('sub');
/** `a * b`. Integers wrap; for bools it is and. */
export const mul: Binary = binary('mul');
/** `a / b`, which is float64 for integers and bools. */
export const div: Binary<'fraction'> = binary('div');
/** `a % b` with the divisor's sign, as in Python. It is exact however large the quotient. */
export const remainder: Binary = binary('remainder');
/** `a & b`, of integers or bools. */
export const bitwiseAnd: Binary = binary('bitwiseAnd');
/** `a | b`, of integers or bools. */
export const bitwiseOr: Binary = binary('bitwiseOr');
/** `a ^ b`, of integers or bools. */
export const bitwiseXor: Binary = binary('bitwiseXor');
/** `a < b`. */
export const lt: Binary<'bool'> = binary('lt');
/** `a <= b`. */
export const le: Binary<'bool'> = binary('le');
/** `a > b`. */
export const gt: Binary<'bool'> = binary('gt');
/** `a >= b`. */
export const ge: Binary<'bool'> = binary('ge');
/** `a == b`. A scalar is first rounded to a float array's dtype. */
export const eq: Binary<'bool'> = binary('eq');
/** `a != b`, which is true where either is NaN. */
export const ne: Binary<'bool'> = binary('ne');
/** The smaller of each pair. NaN wins, and -0 is below +0. */
export const minimum: Binary = binary('minimum');
/** The larger of each pair. NaN wins, and +0 is above -0. */
export const maximum: Binary = binary('maximum');
/** `a` to the power `b`, as C's `pow`. Integers wrap, and refuse a negative exponent. */
export const pow: Binary = binary('pow');

/** `-x`. Integers wrap. */
export const neg: Unary = unary('neg');
/** `~x` of integers, and not of bools. */
export const bitwiseNot: Unary = unary('bitwiseNot');
/** The magnitude, which is real for a complex value. */
export const abs: Unary<'component'> = unary('abs');
/** The square root. */
export const sqrt: Unary<'fraction'> = unary('sqrt');
/** e to the power `x`. */
export const exp: Unary<'fraction'> = unary('exp');
/** The natural logarithm. */
export const log: Unary<'fraction'> = unary('log');
/** The logarithm to base 2. */
export const log2: Unary<'fraction'> = unary('log2');
/** The sine, of radians. */
export const sin: Unary<'fraction'> = unary('sin');
/** The cosine, of radians. */
export const cos: Unary<'fraction'> = unary('cos');
/** The hyperbolic tangent. */
export const tanh: Unary<'fraction'> = unary('tanh');
/** `1 / (1 + exp(-x))`. */
export const sigmoid: Unary<'fraction'> = unary('sigmoid');
/** Rounds down to a whole number. */
export const floor: Unary = unary('floor');
/** Rounds up to a whole number. */
export const ceil: Unary = unary('ceil');
/** Rounds toward zero to a whole number. */
export const trunc: Unary = unary('trunc');
/** Rounds to the nearest whole number, ties to even. */
export const rint: Unary = unary('rint');
/** Whether each value is NaN. */
export const isnan: Unary<'bool'> = unary('isnan');
/** Whether each value is neither infinite nor NaN. */
export const isfinite: Unary<'bool'> = unary('isfinite');
/** The real part. */
export const real: Unary<'component'> = unary('real');
/** The imaginary part, which is zero for a real value. */
export const imag: Unary<'component'> = unary('imag');
/** The complex conjugate. */
export const conj: Unary = unary('conj');

/** `clip(x, low, high)` is `minimum(maximum(x, low), high)`, but integer bounds need not fit. */
export const clip: Ternary<'clip'> = ternary('clip');
/** `where(condition, a, b)` is `a` where the condition is nonzero, else `b`. */
export const where: Ternary<'where'> = ternary('where');
