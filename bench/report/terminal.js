import {
  byRatio,
  figure,
  geometricMean,
  goalsOf,
  growthOf,
  largeNarrow,
  misses,
  multiple,
  peers,
  ratioOf,
} from './ratios.js';

const columns = ['demifloat', ...peers, 'copy'];
const cells = (name, values) => name.padEnd(56) + values.map((text) => text.padStart(8)).join('');

export const heading = (title) =>
  cells(`${title}, ns per element`, ['ours', 'loop', 'petam.', 'numpy', 'onnx', 'copy', 'ratio']);

export function line(result) {
  const { name, times, agreed, target, againstTitle, notes, faults } = result;
  const remarks = [
    againstTitle &&
      `against ${againstTitle}${times.baseline ? ` (${figure(times.baseline)})` : ''}`,
    target && `${misses(result) ? 'MISSES' : 'target'} ${multiple(target)}`,
    growthOf(result) > 1.5 && `GROWS ${multiple(growthOf(result))}`,
    ...Object.entries(notes).map(([peer, note]) => `[without ${peer}: ${note.slice(0, 70)}]`),
    ...faults.map((fault) => `FAULT ${fault}`),
  ];
  const figures = [
    ...columns.map((column) => figure(times[column]) || (agreed.includes(column) ? 'ok' : '')),
    multiple(ratioOf(result)),
  ];
  return `${cells(name, figures)}  ${remarks.filter(Boolean).join(' ')}`.trimEnd();
}

const section = (title, results) => ['', title, ...results.map(line)];

function sweepSummary(results) {
  const ratios = largeNarrow(results).map((result) => ratioOf(result));
  return [
    ...section(
      'The lowest ratios from 768 elements',
      byRatio(results.filter(({ spec }) => spec.size >= 768)).slice(0, 20),
    ),
    ...goalsOf(results).flatMap(({ title, covered, failing }) =>
      section(`${failing.length} of ${covered.length} cases fail: ${title}`, failing.slice(0, 40)),
    ),
    '',
    `Geometric mean for narrow floats from 64K elements: ${multiple(geometricMean(ratios))} (goal 4×)`,
  ];
}

function mainSummary(results) {
  const judged = results.filter((result) => result.target && ratioOf(result) > 0);
  const missed = judged.filter(misses);
  return section(`${missed.length} of ${judged.length} targets missed`, missed);
}

export function summary(results, { sweep }) {
  const faulty = results.filter(({ faults }) => faults.length);
  return [
    ...(sweep ? sweepSummary : mainSummary)(results),
    ...(faulty.length
      ? section(`${faulty.length} cases failed to run or to agree`, faulty.slice(0, 20))
      : []),
  ].join('\n');
}
