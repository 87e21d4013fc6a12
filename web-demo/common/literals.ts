// Numbers and nested lists, as JavaScript and Python print them.
import { quote } from './show.ts';

export type Nested<T> = T | Nested<T>[];

const decimal = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** The number that `text` spells, or undefined. Stricter than `Number`, which reads '' as 0. */
export function readNumber(text: string): number | undefined {
  const ascii = text.replaceAll('−', '-');
  if (/^[+-]?nan$/i.test(ascii)) return Number.NaN;
  if (/^[+-]?(inf|infinity|∞)$/i.test(ascii)) return ascii.startsWith('-') ? -Infinity : Infinity;
  if (!decimal.test(ascii)) return undefined;
  const value = Number(ascii);
  if (!Number.isFinite(value))
    throw new RangeError(`${quote(text)} is too large even for float64.`);
  return value;
}

export function requireNumber(text: string): number {
  const value = readNumber(text);
  if (value === undefined) throw new SyntaxError(`${quote(text)} is not a number.`);
  return value;
}

export function mapNested<From, To>(list: Nested<From>, map: (item: From) => To): Nested<To> {
  return Array.isArray(list) ? list.map((item) => mapNested(item, map)) : map(list);
}

/** The words of a bracketed list. JSON alone would refuse NaN and round 64-bit integers. */
export function readList(text: string): Nested<string> {
  const json = text
    .replace(/[^\s,[\]]+/g, (word) => JSON.stringify(word))
    .replace(/\s/g, '')
    .replaceAll(',]', ']');
  try {
    return JSON.parse(json);
  } catch {
    throw new SyntaxError('Write a list with commas and matching brackets, like [[1, 2], [3, 4]].');
  }
}
