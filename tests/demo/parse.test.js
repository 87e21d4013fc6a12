import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL('../../web-demo/data/parse.ts', import.meta.url))],
  bundle: true,
  format: 'esm',
  write: false,
});
const { parseNumbers, longestText } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString('base64')}`
);

const readingsOf = (text) =>
  Object.fromEntries(parseNumbers(text).map(({ id, values }) => [id, JSON.stringify(values)]));

test.each([
  ['1.5, -2, 3e2', '[1.5,-2,300]'],
  ['1,2,3', '[1,2,3]'],
  ['1.5,2.5', '[1.5,2.5]'],
  ['1.5;−2;+.25;', '[1.5,-2,0.25]'],
  ['100 200 300\n', '[100,200,300]'],
  ['\ufeff1\r\n\r\n2\r3\r\n', '[1,2,3]'],
  ['1.5\t2\n3\t4\n', '[[1.5,2],[3,4]]'],
  ['Survey\n\nx,y\n"1.5","2"\n"3","4"', '[[1.5,2],[3,4]]'],
  ['"1,5","2,25"', '[1.5,2.25]'],
  ['"1,234.5",7', '[1234.5,7]'],
  [' [[1, 2.5],\n [3, 4],]', '[[1,2.5],[3,4]]'],
])('%j has one reading', (text, values) => {
  expect(Object.values(readingsOf(text))).toEqual([values]);
});

test.each([
  ['1,5;2,25', { list: '[1,5,2,25]', decimal: '[1.5,2.25]' }],
  ['1,234', { list: '[1,234]', decimal: '[1.234]', thousands: '[1234]' }],
  ['1.234,5', { list: '[1.234,5]', decimal: '[1234.5]' }],
  ['1,234.5 7', { list: '[1,234.5,7]', thousands: '[1234.5,7]' }],
  ['1 234\n5', { list: '[1,234,5]', 'list-spaces': '[1234,5]' }],
  ['12\u202f500', { list: '[12,500]', 'list-spaces': '[12500]' }],
])('%j is ambiguous', (text, readings) => {
  expect(readingsOf(text)).toEqual(readings);
});

test('special values are read as Python and JavaScript print them', () => {
  const [{ values }] = parseNumbers('nan NaN -inf Infinity -0');
  expect(values).toEqual([Number.NaN, Number.NaN, -Infinity, Infinity, -0]);
});

test('whatever is left out is named', () => {
  const [{ values, skipped }] = parseNumbers('depth\n1.5,,2.5');
  expect(values).toEqual([1.5, 2.5]);
  expect(skipped).toEqual(['the heading “depth”', 'empty cells']);
});

test.each([
  ['1\n2\nn/a', 'Line 3: “n/a” is not a number'],
  ['5kg\n6', 'Line 1: “5kg” is not a number'],
  ['n/a,1\n2,3', 'Line 1: “n/a” is not a number'],
  ['1 0x10', '“0x10” is not a number'],
  ['1e999', 'too large even for float64'],
  ['[1, null]', '“null” is not a number'],
  ['[1 2]', 'commas and matching brackets'],
  ['name', 'no numbers'],
])('%j is refused with the cause', (text, message) => {
  expect(() => parseNumbers(text)).toThrow(message);
});

test('text past the limit is refused', () => {
  expect(() => parseNumbers('1'.repeat(longestText + 1))).toThrow('5,000,000 characters');
});
