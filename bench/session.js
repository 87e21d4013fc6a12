// Runs a case inside one host, Node or a browser.
import { difference, sample } from './agreement.js';
import { mapValues } from './contenders/compile.js';
import { copyEntries, loopEntries, petamorikenEntries } from './contenders/loops.js';
import { countOf, withData } from './data/operands.js';
import { measure, paces } from './measure.js';
import { peers } from './report/ratios.js';
import { operations } from './tasks/index.js';

/** Each maker gives the entries of one contender: the ways in which it can do a task. */
async function loadMakers(only) {
  const makers = {};
  if (only !== 'peers')
    makers.demifloat = (await import('./contenders/demifloat.js')).demifloatEntries;
  if (only !== 'us') {
    makers.loop = loopEntries;
    makers.petamoriken = petamorikenEntries;
    makers['numpy-ts'] = (await import('./contenders/numpy.js')).numpyEntries;
    makers.onnxruntime = (await import('./contenders/onnx.js')).onnxEntries;
  }
  return { ...makers, copy: copyEntries };
}

function settingOf(spec, atEnd) {
  const task = operations[spec.op].task(spec);
  const make = () => mapValues(task.inputs, (array, name) => withData(array, name.charCodeAt(0)));
  const common = make();
  const [first = task.result] = Object.values(task.inputs).sort(
    (a, b) => countOf(b.shape) - countOf(a.shape),
  );
  const elements = task.elements ?? countOf(first.shape);
  return { spec, task, elements, out: spec.out, inputs: task.inPlace ? make : () => common, atEnd };
}

const isPeer = (name) => peers.includes(name);

/**
 * The entries that run and agree with the first contender, and what was wrong with each contender
 * that has none. A library may lack an operation or define it otherwise, and is then left out; the
 * loops are written to our rules, so a difference from one is a fault.
 */
async function enter(contenders) {
  const entries = [];
  const notes = {};
  const faults = [];
  let expected;
  for (const { name, maker, setting, isChecked } of contenders) {
    const problems = [];
    const attempt = (action) =>
      action().catch((error) => void problems.push(String(error.message ?? error)));
    for (const entry of (await attempt(async () => maker(setting))) ?? []) {
      await attempt(async () => {
        const start = performance.now();
        const value = await entry.run();
        const firstTime = performance.now() - start;
        if (entry.read && isChecked) {
          const actual = sample(entry.read(value));
          expected ??= actual;
          const differs = difference(actual, expected, setting.task.tolerance);
          if (differs) throw new Error(`gives ${differs}`);
        }
        entries.push({
          ...entry,
          name,
          firstTime,
          isPeer: isPeer(name),
          elements: setting.elements,
        });
      });
    }
    if (!problems.length) continue;
    if (name === 'loop' || !isPeer(name)) faults.push(`${name}: ${problems[0]}`);
    else if (!entries.some((entry) => entry.name === name)) notes[name] = problems[0];
  }
  return { entries, notes, faults };
}

/** Nanoseconds per element, for the best entry of each contender. */
async function timesOf(entries, pace, against) {
  const marked = entries.map((entry) => ({ ...entry, isRival: entry.name === against }));
  const perCall = await measure(marked, paces[pace]);
  const times = {};
  entries.forEach(({ name, elements }, i) => {
    times[name] = Math.min(times[name] ?? Infinity, (perCall[i] * 1e6) / elements);
  });
  return times;
}

/** The outcome of a case. Without a `pace`, each entry runs only once, to be checked. */
export async function runCase({ item: { spec, baseline, tenfold, against }, only, pace }) {
  const makers = await loadMakers(only);
  const cleanups = [];
  const contenders = [];
  function invite(spec, makers, isChecked) {
    const setting = settingOf(spec, (cleanup) => cleanups.push(cleanup));
    for (const [name, maker] of Object.entries(makers))
      contenders.push({ name, maker, setting, isChecked });
  }
  invite(spec, makers, true);
  if (makers.demifloat && baseline) invite(baseline, { baseline: makers.demifloat });
  if (makers.demifloat && tenfold && pace) {
    invite(
      { ...spec, size: 10 * spec.size },
      { tenfold: makers.demifloat, tenfoldCopy: makers.copy },
    );
  }
  const { entries, notes, faults } = await enter(contenders);
  const times = pace ? await timesOf(entries, pace, against) : {};
  for (const cleanup of cleanups) await cleanup();
  return { times, agreed: [...new Set(entries.map(({ name }) => name))], notes, faults };
}
