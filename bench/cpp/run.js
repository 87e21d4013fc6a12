// Prints the native library's times beside a bare F16C loop's and NumPy's, as a Markdown table.
// PYTHON names an interpreter that has NumPy.
import { configure } from '../../scripts/lib/cmake.js';
import { capture } from '../../scripts/lib/process.js';

const REPETITIONS = 25;

const NUMPY_ADD = `
import sys, timeit, numpy
count = int(sys.argv[1])
a = numpy.random.default_rng(16).standard_normal(count).astype('float16')
b, out = a[::-1].copy(), a.copy()
calls = 2**21 // count
best = min(timeit.repeat(lambda: numpy.add(a, b, out=out), number=calls, repeat=${REPETITIONS}))
print(numpy.__version__, best / calls * 1e9)
`;

function timeNumPy(count) {
  const printed = capture(process.env.PYTHON ?? 'python3', ['-c', NUMPY_ADD, count]);
  const [version, time] = printed.split(' ');
  return { who: `NumPy ${version}`, time: Number(time) };
}

/** The fastest repetition of each benchmark, in nanoseconds a call. */
function timeNative() {
  const tree = configure('native', ['-DDEMIFLOAT_BENCHMARKS=ON']);
  tree.build('demifloat_bench');
  const report = capture(`${tree.folder}/bench/cpp/demifloat_bench`, [
    '--benchmark_format=json',
    '--benchmark_min_time=0.02',
    `--benchmark_repetitions=${REPETITIONS}`,
    '--benchmark_enable_random_interleaving',
  ]);
  const best = new Map();
  for (const { name, run_type: type, real_time: time } of JSON.parse(report).benchmarks) {
    if (type === 'iteration') best.set(name, Math.min(time, best.get(name) ?? Infinity));
  }
  return [...best.keys()].sort().map((name) => {
    const [operation, who, count] = name.split('/');
    return { operation, who, count, time: best.get(name) };
  });
}

const results = timeNative();
console.log('| operation | elements | demifloat | peer | its time | ours / theirs |');
console.log('|---|--:|--:|---|--:|--:|');
for (const ours of results.filter(({ who }) => who === 'demifloat')) {
  const { operation, count } = ours;
  const peer =
    operation === 'add'
      ? timeNumPy(count)
      : results.find((row) => row !== ours && row.operation === operation && row.count === count);
  if (!peer) continue;
  const each = ({ time }) => (time / count).toFixed(3);
  const ratio = (ours.time / peer.time).toFixed(2);
  console.log(`| ${[operation, count, each(ours), peer.who, each(peer), ratio].join(' | ')} |`);
}
