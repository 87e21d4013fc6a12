import fc from 'fast-check';
import { expectError, expectTensor, testErrors, testResults } from '../support/checks.js';
import { NARROW } from '../support/dtypes.js';
import {
  bool,
  complex,
  f16,
  f32,
  i8,
  i32,
  make,
  mapped,
  range,
  sizeOf,
  u8,
  valuesOf,
} from '../support/elements.js';
import { check } from '../support/layouts.js';
import { demifloat } from '../support/library.js';
import { scatter } from '../support/samples.js';

const { expr, isTensor, tensor } = demifloat;
const ZERO = i32([0]);

describe('against separate calls on widened operands', () => {
  const INFIX = {
    add: '+',
    sub: '-',
    mul: '*',
    div: '/',
    remainder: '%',
    bitwiseAnd: '&',
    bitwiseOr: '|',
    bitwiseXor: '^',
    lt: '<',
    le: '<=',
    gt: '>',
    ge: '>=',
    eq: '==',
    ne: '!=',
  };
  const dtypes = fc.constantFrom(
    'float16',
    'float16',
    'float16',
    'bfloat16',
    'float8_e5m2',
    'float32',
    'float64',
    'int8',
    'uint16',
    'int64',
    'bool',
  );
  const leaves = fc.record({ dtype: dtypes, seed: fc.nat(99), form: fc.nat(3) });
  // Exact in every float dtype, so that a comparison sees the same scalar either way.
  const scalars = fc.constantFrom(2, 3, 0.5, -1.5, 96);
  const binary = fc.constantFrom('add', 'sub', 'mul', 'div', 'minimum', 'maximum');
  const anyBinary = fc.oneof(binary, binary, fc.constantFrom(...Object.keys(INFIX)));
  const { tree } = fc.letrec((tie) => ({
    node: fc.oneof({ maxDepth: 3 }, leaves, tie('tree')),
    tree: fc.oneof(
      fc.tuple(anyBinary, tie('node'), tie('node')),
      fc.tuple(anyBinary, tie('node'), scalars),
      fc.tuple(anyBinary, scalars, tie('node')),
      fc.tuple(fc.constantFrom('neg', 'abs', 'floor', 'sqrt', 'isnan'), tie('node')),
      fc.tuple(fc.constantFrom('where', 'clip'), tie('node'), tie('node'), tie('node')),
    ),
  }));

  function operand({ dtype, seed, form }, [rows, columns]) {
    const shape = [[rows, columns], [columns], [rows, 1], [columns, rows]][form];
    const unit = dtype.includes('float') ? 1 / 7 : 1;
    const values = mapped(scatter(sizeOf(shape), seed), (noise) => ((noise % 201) - 100) * unit);
    const x = make(dtype, dtype === 'bool' ? values.map((value) => value > 0) : values, shape);
    return form === 3 ? x.transpose() : x;
  }

  function evaluate(node, prepare) {
    if (!Array.isArray(node)) return isTensor(node) ? prepare(node) : node;
    return demifloat[node[0]](...node.slice(1).map((child) => evaluate(child, prepare)));
  }

  function print(node, operands) {
    if (!Array.isArray(node)) return operands.push(node) && '$';
    const [name, ...children] = node;
    const texts = children.map((child) => print(child, operands));
    return name in INFIX ? `(${texts.join(` ${INFIX[name]} `)})` : `${name}(${texts.join(', ')})`;
  }

  function agrees(template, shape) {
    const fill = (node) =>
      Array.isArray(node) ? node.map(fill) : node.dtype ? operand(node, shape) : node;
    const [root, operands] = [fill(template), []];
    const text = print(root, operands);
    const fused = () => expr(text.split('$'), ...operands);
    let expected;
    try {
      const wide = evaluate(root, (x) => (NARROW.includes(x.dtype) ? x.astype('float32') : x));
      expected = wide.astype(evaluate(root, (x) => x).dtype);
    } catch {
      // With several faults in one expression, either may be found first.
      expect(fused).toThrow(/^expr: /);
      return;
    }
    expectTensor(
      fused(),
      { dtype: expected.dtype, shape: expected.shape, values: valuesOf(expected) },
      text,
    );
  }

  test('bit for bit', () => check(1500, tree, fc.constant([3, 11]), agrees));
  test('across blocks and tiles', () =>
    check(40, tree, fc.constantFrom([3, 5501], [259, 261]), agrees));
});

test("operators bind as JavaScript's do", () => {
  const chains = fc.array(
    fc.tuple(
      fc.constantFrom('+', '-', '*', '&', '|', '^'),
      fc.constantFrom('', '', '- ', '~'),
      fc.nat(9),
    ),
    { minLength: 1, maxLength: 6 },
  );
  check(300, chains, fc.constantFrom('', ' < $', ' == $', ' >= $ != $ < $'), (chain, ending) => {
    const text = `$ ${chain.map(([operator, prefix]) => `${operator} ${prefix}$`).join(' ')}${ending}`;
    const numbers = [7, ...chain.map(([, , number]) => number), 4, 2, 3].slice(
      0,
      text.split('$').length - 1,
    );
    const remaining = [...numbers];
    const expected = new Function(`return ${text.replaceAll('$', () => remaining.shift())}`)();
    const actual = expr(text.split('$'), ...numbers.map((number) => i32([number]))).get(0);
    expect([text, Number(actual)]).toEqual([text, expected + 0]);
  });
});

testResults([
  [
    () => expr`(1 - ${f16([1, 2, 3, 4], [2, 2])}) / 2 < 0`,
    'bool',
    [
      [false, true],
      [true, true],
    ],
  ],
  [() => expr`${f16([300])} * ${f16([300])} - 60000`, 'float16', [30000]],
  [() => expr`${f16([300])} * ${f16([300])} > ${f16([Infinity])}`, 'bool', [false]],
  [() => expr`${f16([24])} / 4 / 2 % 2 * 5`, 'float16', [5]],
  [() => expr`${f16([0.1])} == 0.1`, 'bool', [true]],
  [() => expr`${i8([100])} * 2 / 2`, 'float64', [-28]],
  [() => expr`${i8([3])} * -1`, 'int8', [-3]],
  [() => expr`${i8([3])} * 2.0`, 'int8', [6]],
  [() => expr`${i8([3])} * (6 / 3)`, 'int8', [6]],
  [() => expr`${i8([3])} & ~1`, 'int8', [2]],
  [() => expr`${i8([3])} & (1 | 4)`, 'int8', [1]],
  [() => expr`${make('int64', [1])} + (${2n ** 60n} + 1)`, 'int64', [2n ** 60n + 2n]],
  [() => expr`${u8([3])} + (300 - 299)`, 'uint8', [4]],
  [() => expr`${f16([255])} * (1 / 255)`, 'float16', [1]],
  [() => expr`${f16([1])} * -${2} * sqrt(${4})`, 'float16', [-4]],
  [() => expr`${f16([1])} * (-7 % 3)`, 'float16', [2]],
  [() => expr`${f16([1])} * -0`, 'float16', [-0]],
  [() => expr`${f32([0])} + .5 + 1. + 1e2 + 25E-2 + 0x10`, 'float32', [117.75]],
  [() => expr`${f16([1])} * ${complex(0, 1)} + ${2n} + ${true}`, 'complex64', [complex(3, 1)]],
  [() => expr`${Float32Array.of(1)} + ${[1, 2]}`, 'float64', [2, 3]],
  [() => expr`~${bool([1, 0])} | (${f16([1, 1])} > 2)`, 'bool', [false, true]],
  [() => expr`where(${f16([-1, 4])} > 0, sqrt(${f16([-1, 4])}), 0)`, 'float16', [0, 2]],
  [() => expr`clip(pow(${f16([1, 2, 3])}, 2), 2, 5)`, 'float16', [2, 4, 5]],
  [() => expr`sub(add(${f16([1])}, 2), 1)`, 'float16', [2]],
  [() => expr`(${f16([1])} < 2) < 3`, 'bool', [true]],
  [() => expr`1 + 2`, 'float64', 3],
  [() => expr`${f16([1], [])}`, 'float16', 1],
  [() => expr(['\n\t', '\r\n * 2'], f16([1])), 'float16', [2]],
  [() => expr({ out: f32([0]) })`${f16([300])} * 300`, 'float32', [90000]],
  [() => expr({ dtype: 'float32' })`${u8([200])} * 2 + 0.5`, 'float32', [400.5]],
  [() => expr({ saturate: true })`${f16([300])} * 300`, 'float16', [65504]],
  [
    () => expr({ out: u8([0, 0]), casting: 'unsafe', saturate: true })`${f16([0.5, 2])} * 255`,
    'uint8',
    [127, 255],
  ],
]);

test('a lone operand is copied', () => {
  const x = f16([1]);
  expr`${x}`.assign(2);
  expect(x.get(0)).toBe(1);
});

test('one call site serves any operands', () => {
  const scale = (x, factor) => expr`${x} * -${factor}`;
  const results = [
    scale(f16([1]), 2),
    scale(i8([1, 2]), 3),
    scale(i8([1]), 0.5),
    scale(2, f32([1])),
  ];
  expect(results.map((x) => [x.dtype, ...x])).toEqual([
    ['float16', -2],
    ['int8', -3, -6],
    ['float64', -0.5],
    ['float32', -2],
  ]);
});

test('a plain array of strings may change between calls', () => {
  const parts = ['', ' + 1'];
  expect(expr(parts, f16([3])).get(0)).toBe(4);
  parts[1] = ' * 2';
  expect(expr(parts, f16([3])).get(0)).toBe(6);
});

describe('limits', () => {
  const chain = (operations) =>
    expr(
      ['', ...Array(operations).fill(' + '), ''],
      ...range(operations + 1).map(() => f32([1, 2])),
    );
  const nested = (levels) => expr(['abs('.repeat(levels), ')'.repeat(levels)], f16([-1]));
  const rightHeavy = (levels) =>
    expr(
      ['', ...Array(levels).fill(' * 1 + ('), ')'.repeat(levels)],
      ...range(levels + 1).map(() => tensor(range(5000))),
    );

  testResults([
    [() => chain(1000), 'float32', [1001, 2002]],
    [() => nested(100), 'float16', [1]],
    [() => rightHeavy(99).get(4999), 499900],
  ]);

  testErrors('RangeError', [
    [() => chain(1001), 'expr', /1,?000/],
    [() => nested(101), 'expr', '100'],
    [() => expr(['('.repeat(100000), ')'.repeat(100000)], ZERO), 'expr'],
    [() => expr(['- '.repeat(100000), ''], ZERO), 'expr'],
  ]);
});

describe('errors', () => {
  test('a syntax error marks the place', () => {
    const error = expectError(() => expr`${ZERO} + 1 # ${ZERO}`, 'SyntaxError', 'expr');
    const lines = error.message.split('\n');
    const marked = lines.findLastIndex((line) => line.includes('^'));
    expect(lines[marked - 1][lines[marked].indexOf('^')]).toBe('#');
    expect([error.part, error.offset]).toEqual([1, 5]);
  });

  testErrors('SyntaxError', [
    [() => expr``],
    [() => expr`${ZERO} +`],
    [() => expr`(${ZERO}`, ')'],
    [() => expr`${ZERO})`],
    [() => expr`${ZERO} ${ZERO}`],
    [() => expr`1${ZERO}`],
    [() => expr`${ZERO} * 1.2.3`],
    [() => expr`${ZERO} < ${ZERO} < ${ZERO}`],
    [() => expr`0 <= ${ZERO} > 1`],
    [() => expr`${ZERO} = 1`],
    [() => expr`${ZERO} ** 2`, 'pow'],
    [() => expr`${ZERO} && ${ZERO}`],
    [() => expr`x + 1`, 'x'],
    [() => expr`sum(${ZERO})`, 'sum'],
    [() => expr`constructor(${ZERO})`, 'constructor'],
    [() => expr`sqrt(${ZERO}, 2)`, 'sqrt'],
    [() => expr`pow(${ZERO})`, 'pow'],
  ]);

  testErrors('TypeError', [
    [() => expr`${ZERO} + ${'1 + 1'}`, 'expr'],
    [() => expr`${ZERO} + ${undefined}`, 'expr', 'undefined'],
    [() => expr`${f16([1])} & 1`, 'expr', 'float16'],
    [() => expr('1 + 1'), 'expr'],
    [() => expr(['', ' + ', ''], ZERO), 'expr'],
    [() => expr({ output: ZERO })`1`, 'expr', 'output'],
  ]);

  testErrors('RangeError', [
    [() => expr`${f16([1, 2])} + 1 + ${f16([1, 2, 3])}`, 'expr', '[2]', '[3]'],
    [() => expr`${u8([1])} * 2 + 300`, 'expr', '300'],
  ]);
});
