import { dtypes, fractional } from '../data/dtypes.js';

const ordered = ['bool', 'integer', 'float'];
const numeric = ['integer', 'float', 'complex'];
const every = [...ordered, 'complex'];
const bitwise = ['bool', 'integer'];

const toBool = () => 'bool';
const realPart = (dtype) => ({ complex64: 'float32', complex128: 'float64' })[dtype] ?? dtype;

const operator = (infix, numpy, onnx, more) => ({
  arity: 2,
  kinds: every,
  infix: `a ${infix} b`,
  loop: `a ${infix} b`,
  numpy,
  onnx,
  ...more,
});
// A comparison rounds its scalar to the array's dtype, so it gets one that is exact in all of them.
const comparison = (infix, numpy, onnx, kinds = ordered) =>
  operator(infix, numpy, onnx, { kinds, result: toBool, fraction: 0.75, loop: `+(a ${infix} b)` });
const unary = (loop, numpy, onnx, more) => ({
  arity: 1,
  kinds: ordered,
  loop,
  numpy,
  onnx,
  ...more,
});
const curve = (name, onnx, more) =>
  unary(`Math.${name}(a)`, name, onnx, { result: fractional, ...more });
const rounding = (name, onnx, loop = `Math.${name}(a)`) =>
  unary(({ eps }) => (eps ? loop : 'a'), name, onnx);
const test = (name, onnx, loop) =>
  unary(({ big }) => `+${loop}(${big ? 'Number(a)' : 'a'})`, name, onnx, {
    kinds: every,
    result: toBool,
  });
const extreme = (numpy, onnx, sign) => ({
  arity: 2,
  kinds: ordered,
  loop: ({ big }) => [
    `a ${sign} b || a !== a ? a : b`,
    ...(big ? [] : [`Math.${onnx.toLowerCase()}(a, b)`]),
  ],
  numpy,
  onnx,
});

function remainderLoop({ kind, big, narrow }) {
  // In float64 this shortcut is exact for narrow operands, and much faster than `%`.
  if (narrow) return 'a - Math.floor(a / b) * b';
  if (kind === 'integer')
    return big ? '(a % b + b) % b' : ['(a % b + b) % b', 'a - Math.floor(a / b) * b'];
  return 'a % b + (a % b && a < 0 !== b < 0 ? b : 0)';
}

function onnxRemainder(graph, a, b) {
  if (dtypes[graph.dtype].kind === 'integer') return graph.node('Mod', [a, b]);
  const truncated = graph.node('Mod', [a, b], { fmod: 1 });
  const signs = graph.node('Mul', [truncated, graph.node('Sign', [b])]);
  const differ = graph.node('Less', [signs, graph.scalar(0)]);
  return graph.node('Where', [differ, graph.node('Add', [truncated, b]), truncated]);
}

function numpySigmoid(np, own, a) {
  return np.reciprocal(own(np.add(own(np.exp(own(np.negative(a)))), 1)));
}

/**
 * One row for each operation. `loop` is an expression in `a` and `b`, or several to take the best
 * of, or a function of the dtype that gives them. `numpy` and `onnx` are a name or a recipe.
 */
export const elementwiseRows = {
  add: operator('+', 'add', 'Add', {
    loop: ({ kind }) => (kind === 'bool' ? 'a | b' : 'a + b'),
    onnxOfBools: 'Or',
  }),
  sub: operator('-', 'subtract', 'Sub', { kinds: numeric }),
  mul: operator('*', 'multiply', 'Mul', {
    loop: ({ eps, big }) => (eps || big ? 'a * b' : 'Math.imul(a, b)'),
    onnxOfBools: 'And',
  }),
  div: operator('/', 'divide', 'Div', { result: fractional }),
  remainder: operator('%', 'remainder', onnxRemainder, {
    kinds: ['integer', 'float'],
    loop: remainderLoop,
  }),
  bitwiseAnd: operator('&', 'bitwise_and', 'BitwiseAnd', { kinds: bitwise, onnxOfBools: 'And' }),
  bitwiseOr: operator('|', 'bitwise_or', 'BitwiseOr', { kinds: bitwise, onnxOfBools: 'Or' }),
  bitwiseXor: operator('^', 'bitwise_xor', 'BitwiseXor', { kinds: bitwise, onnxOfBools: 'Xor' }),
  lt: comparison('<', 'less', 'Less'),
  le: comparison('<=', 'less_equal', 'LessOrEqual'),
  gt: comparison('>', 'greater', 'Greater'),
  ge: comparison('>=', 'greater_equal', 'GreaterOrEqual'),
  eq: comparison('==', 'equal', 'Equal', every),
  ne: comparison(
    '!=',
    'not_equal',
    (graph, a, b) => graph.node('Not', [graph.node('Equal', [a, b])]),
    every,
  ),
  neg: unary('-a', 'negative', 'Neg', { kinds: numeric, infix: '-a' }),
  bitwiseNot: unary(({ kind }) => (kind === 'bool' ? 'a ^ 1' : '~a'), 'bitwise_not', 'BitwiseNot', {
    kinds: bitwise,
    infix: '~a',
    onnxOfBools: 'Not',
  }),
  abs: unary(({ big }) => (big ? 'a < 0n ? -a : a' : 'Math.abs(a)'), 'abs', 'Abs', {
    kinds: every,
    result: realPart,
  }),
  sqrt: curve('sqrt', 'Sqrt', { positive: true }),
  exp: curve('exp', 'Exp'),
  log: curve('log', 'Log', { positive: true }),
  log2: curve(
    'log2',
    (graph, a) => graph.node('Mul', [graph.node('Log', [a]), graph.scalar(Math.LOG2E)]),
    { positive: true },
  ),
  sin: curve('sin', 'Sin'),
  cos: curve('cos', 'Cos'),
  tanh: curve('tanh', 'Tanh'),
  sigmoid: unary('1 / (1 + Math.exp(-a))', numpySigmoid, 'Sigmoid', { result: fractional }),
  floor: rounding('floor', 'Floor'),
  ceil: rounding('ceil', 'Ceil'),
  trunc: rounding('trunc'),
  rint: rounding('rint', 'Round', `a + ${1.5 * 2 ** 52} - ${1.5 * 2 ** 52}`),
  isnan: test('isnan', 'IsNaN', 'Number.isNaN'),
  isfinite: test('isfinite', undefined, 'Number.isFinite'),
  real: unary('a', 'real', undefined, { kinds: ['float', 'complex'], result: realPart }),
  imag: unary('0', 'imag', undefined, { kinds: ['float', 'complex'], result: realPart }),
  conj: unary('a', 'conj', undefined, { kinds: ['float', 'complex'] }),
  minimum: extreme('minimum', 'Min', '<'),
  maximum: extreme('maximum', 'Max', '>'),
  pow: {
    arity: 2,
    kinds: ['integer', 'float'],
    loop: ({ eps }) => (eps ? 'a === 1 ? 1 : a ** b' : 'a ** b'),
    numpy: 'power',
    onnx: 'Pow',
    positive: true,
  },
  clip: {
    arity: 1,
    kinds: ['integer', 'float'],
    operands: ['a', '0', '2'],
    loop: ({ big }) =>
      big
        ? 'a < 0n ? 0n : a > 2n ? 2n : a'
        : ['Math.min(Math.max(a, 0), 2)', 'a < 0 ? 0 : a > 2 ? 2 : a'],
    numpy: (np, _, a) => np.clip(a, 0, 2),
    onnx: (graph, a) => graph.node('Clip', [a, graph.scalar(0), graph.scalar(2)]),
  },
  where: {
    arity: 2,
    kinds: every,
    third: 'bool',
    operands: ['c', 'a', 'b'],
    loop: 'c ? a : b',
    numpy: (np, _, a, b, c) => np.where(c, a, b),
    onnx: (graph, a, b, c) => graph.node('Where', [c, a, b]),
  },
  'a * b + c': {
    arity: 2,
    kinds: ['float'],
    third: 'same',
    compound: true,
    infix: 'a * b + c',
    loop: 'a * b + c',
    numpy: (np, own, a, b, c) => np.add(own(np.multiply(a, b)), c),
    onnx: (graph, a, b, c) => graph.node('Add', [graph.node('Mul', [a, b]), c]),
  },
};
