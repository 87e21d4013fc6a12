// What the recorded times mean. A ratio above 1 is in our favour.
import { isNarrow } from '../tasks/index.js';

export const peers = ['loop', 'petamoriken', 'numpy-ts', 'onnxruntime'];

export const fastestPeer = ({ times }) =>
  peers.filter((name) => times[name]).sort((a, b) => times[a] - times[b])[0];

/** NaN where one side did not run. */
export const ratioOf = (result, other = result.against ?? fastestPeer(result)) =>
  result.times[other] / result.times.demifloat;

export const misses = (result) => ratioOf(result) < result.target;

/** How much more an element costs at ten times the size, beyond what it does for a plain copy. */
export const growthOf = ({ times }) =>
  times.tenfold / times.demifloat / Math.max(1, times.tenfoldCopy / times.copy);

export const geometricMean = (values) =>
  Math.exp(values.reduce((total, value) => total + Math.log(value), 0) / values.length);

export const byRatio = (results) =>
  results.filter((result) => ratioOf(result) > 0).sort((a, b) => ratioOf(a) - ratioOf(b));

export const largeNarrow = (results) =>
  byRatio(results.filter(({ spec }) => isNarrow(spec) && spec.size >= 2 ** 16));

const isStepped = ({ layout }) => ['step 2', 'reversed', 'rows of 3'].includes(layout);
const floorOf = ({ spec }) => (spec.op === 'matmul' || isStepped(spec) ? 1 : 2);

/** The sweep's goals. Each has the cases it covers and those that fail it, worst first. */
export function goalsOf(results) {
  const goal = (title, cases, score) => {
    const covered = cases.filter((result) => score(result) > 0);
    const failing = covered
      .filter((result) => score(result) < 1)
      .sort((a, b) => score(a) - score(b));
    return { title, covered, failing };
  };
  return [
    goal(
      'narrow floats from 64K elements: at least 2× (1× for `matmul` and stepped views)',
      largeNarrow(results),
      (result) => ratioOf(result) / floorOf(result),
    ),
    goal(
      'narrow floats at 768 elements: no slower than the plain loop',
      results.filter(({ spec }) => isNarrow(spec) && spec.size === 768),
      (result) => ratioOf(result, 'loop'),
    ),
    goal(
      'ten times the size: at most 1.5 times the cost per element, beyond a copy',
      results,
      (result) => 1.5 / growthOf(result),
    ),
  ];
}

/** Two or three significant digits, or nothing for a missing figure. */
export function figure(value) {
  if (!(value >= 0)) return '';
  return value >= 100 ? value.toFixed(0) : value.toPrecision(value < 1 ? 2 : 3);
}

export const multiple = (ratio) => (ratio > 0 ? `${figure(ratio)}×` : '');
