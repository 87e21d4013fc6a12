import { type DType, expr, type Scalar, type Tensor, tensor } from 'demifloat';
import { mapNested, type Nested, readList, readNumber, requireNumber } from '../common/literals.ts';
import { showValue } from '../common/show.ts';
import { type Name, names } from './presets.ts';

/** Three operands of this size broadcast to two million values, which is still instant. */
const mostValues = 128;

export interface Operand {
  tensor: Tensor;
  /** JavaScript that makes the same tensor. */
  source: string;
}

function readScalar(word: string, dtype: DType): Scalar {
  if (word === 'true' || word === 'false') return word === 'true';
  if (dtype.endsWith('int64') && /^-?\d+$/.test(word)) return BigInt(word);
  const [, real = '0', imaginary = ''] = /^(?:(.*[^e])(?=[+-]))?(.+)[ij]$/i.exec(word) ?? [];
  const im = readNumber(imaginary);
  return im === undefined ? requireNumber(word) : { re: requireNumber(real), im };
}

function toSource(value: Nested<Scalar>): string {
  if (Array.isArray(value)) return `[${value.map(toSource).join(', ')}]`;
  if (typeof value === 'object')
    return `{ re: ${showValue(value.re)}, im: ${showValue(value.im)} }`;
  return typeof value === 'bigint' ? `${value}n` : showValue(value);
}

export function readOperand(text: string, dtype: DType): Operand {
  if (text.split(',').length > mostValues) {
    throw new RangeError(`Keep to ${mostValues} values here. “Your data” takes more.`);
  }
  const values = mapNested(readList(text), (word) => readScalar(word, dtype));
  return { tensor: tensor(values, dtype), source: `tensor(${toSource(values)}, '${dtype}')` };
}

/** The expression as a template: the text around the operands' names, and those names. */
export function toTemplate(expression: string) {
  const pieces = expression.split(new RegExp(`\\b(${names.join('|')})\\b`));
  return {
    strings: pieces.filter((_, index) => index % 2 === 0),
    used: pieces.filter((_, index) => index % 2 === 1) as Name[],
  };
}

export function evaluate(expression: string, operand: (name: Name) => Operand) {
  const { strings, used } = toTemplate(expression);
  const result = expr(strings, ...used.map((name) => operand(name).tensor));
  // The library accepted the text, so it holds no backtick or ${ that could end the template.
  const template = strings.map((text, index) => (index ? `\${${used[index - 1]}}${text}` : text));
  const code = [
    "import { expr, tensor } from 'demifloat';",
    '',
    ...names
      .filter((name) => used.includes(name))
      .map((name) => `const ${name} = ${operand(name).source};`),
    `const result = expr\`${template.join('')}\`;`,
  ];
  return { result, code: code.join('\n') };
}

/** An error in terms of what was typed, with the place in it where the library gave one. */
export function locate(error: Error & { part?: number; offset?: number }, expression: string) {
  const { strings, used } = toTemplate(expression);
  const [summary = ''] = error.message.split('\n');
  const message = summary.replace(/\$\{(\d+)\}/g, (text, index) => used[index] ?? text);
  if (error.part === undefined) return { message };
  const before = [...strings.slice(0, error.part), ...used.slice(0, error.part)].join('');
  return { message, position: before.length + (error.offset ?? 0) };
}
