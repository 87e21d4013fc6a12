import { inspect } from 'node:util';
import { tensor, zeros } from 'demifloat';
import { bf16, bool, c64, complex, f16, f32, i32, range, u64 } from '../support/elements.js';

const withoutSpaces = (x) => `${x}`.replace(/\s/g, '');

test.each(
  [
    [f16([0.1, 65504, -0, NaN, -Infinity]), '[0.1,65500,-0,NaN,-Infinity]'],
    [bf16([Math.PI]), '[3.14]'],
    [f32([0.1, 1e-7]), '[0.1,1e-7]'],
    [tensor([0.1 + 0.2]), '[0.30000000000000004]'],
    [u64([2n ** 64n - 1n]), '[18446744073709551615]'],
    [bool([true, false]), '[true,false]'],
    [c64([complex(0.1, -2)]), '0.1-2'],
    [i32(range(4), [2, 2]).transpose(), '[[0,2],[1,3]]'],
    [f16([1.5], []), '1.5'],
    [zeros([0]), '[]'],
  ].map(([x, text]) => [text, x]),
)('prints %s with the shortest digits', (text, x) => {
  expect(withoutSpaces(x)).toContain(text);
});

test('puts each row on its own line, in columns', () => {
  const [first, second] = i32([1, 200, 30, 4], [2, 2]).toString().split('\n');
  expect(second.indexOf('4')).toBe(first.indexOf('200') + 2);
});

test('leaves out the middle of a long tensor', () => {
  expect(withoutSpaces(i32(range(5000)))).toContain('[0,1,2,...,4997,4998,4999]');
});

test.each([[[2 ** 20, 2 ** 20]], [Array(32).fill(2)], [Array(12).fill(7)], [[2 ** 40, 0]]])(
  'stays short for shape %j',
  (shape) => expect(`${f16([1], []).broadcastTo(shape)}`.length).toBeLessThan(200_000),
);

test('console.log shows the values and the dtype', () => {
  expect(withoutSpaces(inspect({ x: f16([0.1, 2]) }))).toMatch(
    /\[0\.1,2\].*float16|float16.*\[0\.1,2\]/,
  );
});
