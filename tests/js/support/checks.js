// Assertions that stay quick on long arrays, and tables of one-line cases.
import { inspect } from 'node:util';
import { valuesOf } from './elements.js';

const { is } = Object;
const { abs, hypot } = Math;

export function same(a, b) {
  return is(a, b) || (typeof b === 'object' && is(a.re, b.re) && is(a.im, b.im));
}

/** A comparison that allows `absolute + relative * |expected|`. */
export function within(relative, absolute = 0) {
  return (a, b) => {
    if (same(a, b)) return true;
    const complex = typeof b === 'object';
    const error = complex ? hypot(a.re - b.re, a.im - b.im) : abs(a - b);
    const allowed = absolute + relative * (complex ? hypot(b.re, b.im) : abs(b));
    return error - allowed <= 0;
  };
}

/** `describe` is a label, or a function that makes one from the index that differs. */
export function expectValues(actual, expected, describe = '', agree = same) {
  const label = (i) => (typeof describe === 'function' ? describe(i) : describe);
  if (actual.length !== expected.length) {
    throw new Error(`${label(0)}: ${actual.length} values instead of ${expected.length}`);
  }
  for (let i = 0; i < expected.length; i++) {
    if (agree(actual[i], expected[i], i)) continue;
    throw new Error(`${label(i)} at ${i}: ${inspect(actual[i])}, not ${inspect(expected[i])}`);
  }
}

export function expectTensor(tensor, { dtype, shape, values }, describe = '', agree = same) {
  expectValues([tensor.dtype, `${tensor.shape}`], [dtype, `${shape}`], describe);
  expectValues(valuesOf(tensor), values, describe, agree);
}

/** Errors are told by name, because Jest's realm has classes of its own. */
export function expectError(call, name, ...words) {
  try {
    call();
  } catch (error) {
    const has = (word) => (word.test ? word.test(error.message) : error.message.includes(word));
    if (error.name === name && words.every(has)) return error;
    throw new Error(`${source(call)} threw "${error}", not a ${name} with ${inspect(words)}`);
  }
  throw new Error(`${source(call)} did not throw a ${name}`);
}

function source(call) {
  return `${call}`.replace(/^\(\) =>\s*/, '').replace(/\s+/g, ' ');
}

/** Rows of `[call, dtype, nestedValues]` for a tensor, or `[call, value]`. */
export function testResults(rows) {
  for (const [call, ...expected] of rows) {
    test(source(call), () => {
      const result = call();
      expect(expected.length === 2 ? [result.dtype, result.toArray()] : [result]).toEqual(expected);
    });
  }
}

/** Rows of `[call, ...wordsInTheMessage]`. */
export function testErrors(name, rows) {
  for (const [call, ...words] of rows) {
    test(`${source(call)} is a ${name}`, () => void expectError(call, name, ...words));
  }
}
