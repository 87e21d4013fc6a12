// Checks that two contenders computed the same thing, so that nobody is timed doing another job.
import { dtypes } from './data/dtypes.js';

const mostSamples = 4099;

/** Evenly spread values of a result: a JS value, or `{dtype, storage}`. */
export function sample(result) {
  if (Array.isArray(result)) return sample({ dtype: 'float64', storage: result });
  if (!result.storage) {
    const values = typeof result === 'object' ? [result.re, result.im] : [Number(result)];
    return { length: values.length, values, eps: 0 };
  }
  const { storage } = result;
  const { codec, eps, smallestNormal } = dtypes[result.dtype];
  const count = Math.min(storage.length, mostSamples);
  const values = Array.from({ length: count }, (_, i) => {
    const stored = storage[Math.round((i * (storage.length - 1)) / (count - 1 || 1))];
    return codec ? codec.values[stored] : Number(stored);
  });
  return { length: storage.length, values, eps, smallestNormal };
}

/** How `actual` differs from `expected`, or undefined where it is within rounding and `tolerance`. */
export function difference(actual, expected, tolerance = 0) {
  if (actual.length !== expected.length) return `${actual.length} values for ${expected.length}`;
  // Sums cancel, so an error is judged against the typical value too.
  const finite = expected.values.filter(Number.isFinite);
  const typical = finite.reduce((total, x) => total + Math.abs(x), 0) / (finite.length || 1);
  const floor = Math.max(typical, expected.smallestNormal ?? 0);
  // Wide types get a few more ulp, as library functions differ by that much.
  const relative = tolerance + (expected.eps > 1e-6 ? 1.5 : 16) * expected.eps;
  const index = expected.values.findIndex((x, i) => {
    const y = actual.values[i];
    if (!Number.isFinite(x)) return !Object.is(x, y);
    return !(Math.abs(x - y) <= relative * Math.max(Math.abs(x), floor));
  });
  return index < 0 ? undefined : `${actual.values[index]} for ${expected.values[index]}`;
}
