import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { hosts } from './hosts/index.js';
import { saveRecord, writePage } from './report/page.js';
import { figure } from './report/ratios.js';
import { heading, line, summary } from './report/terminal.js';
import { plan } from './suites/plan.js';

const usage = `Usage: npm run bench -- [options]

  --sweep          every operation over dtypes, sizes, layouts and data, not the main suite
  --wide           every variant of the sweep, not a sample
  --seed N         another sample of the sweep
  --host NAME      ${Object.keys(hosts).join(', ')}; may be repeated. 'node' is Node 24 or later
  --filter REGEX   only the cases whose name matches; 'startup' is one of the main suite's
  --size N         run the cases at this size: 768, 64K, 1M
  --only us|peers  time one side alone
  --check          run each contender once, to compare the results
  --list           print the names of the cases
  --report         write docs/performance.md from the recorded runs

A whole run (no --filter, --size, --only or --check) is recorded in build/bench/ and written to
docs/performance.md, with the other hosts recorded there. Any other run defaults to --host node.`;

function fail(message) {
  console.error(`${message}\n\n${usage}`);
  process.exit(2);
}

function parseSize(text) {
  const [, count, unit] = text.match(/^(\d+)([KM]?)$/i) ?? [];
  const size = count * ({ K: 2 ** 10, M: 2 ** 20 }[unit?.toUpperCase()] ?? 1);
  if (!(size >= 4))
    throw new Error(`--size takes a count from 4, such as 768, 64K or 1M, not '${text}'`);
  return size;
}

function parseOptions() {
  const [flag, text] = [{ type: 'boolean' }, { type: 'string' }];
  const flags = { sweep: flag, wide: flag, check: flag, list: flag, report: flag, help: flag };
  const { values } = parseArgs({
    options: {
      ...flags,
      seed: text,
      filter: text,
      size: text,
      only: text,
      host: { ...text, multiple: true },
    },
  });
  const { sweep, filter, size, only, check, seed = '1' } = values;
  const isWhole = !(filter || size || only || check);
  const usualHosts = sweep ? Object.keys(hosts) : ['node', 'chromium'];
  const hostNames = values.host ?? (isWhole ? usualHosts : ['node']);
  const unknown = hostNames.find((name) => !Object.hasOwn(hosts, name));
  if (unknown) throw new Error(`There is no host '${unknown}'`);
  if (only && !['us', 'peers'].includes(only))
    throw new Error(`--only takes 'us' or 'peers', not '${only}'`);
  if (!/^\d+$/.test(seed)) throw new Error(`--seed takes a whole number, not '${seed}'`);
  return {
    ...values,
    isWhole,
    hostNames,
    suite: sweep ? 'sweep' : 'main',
    pace: check ? undefined : sweep ? 'quick' : 'thorough',
    seed: Number(seed),
    filter: filter && new RegExp(filter),
    size: size && parseSize(size),
    startup:
      !(sweep || size || check || only === 'peers') && new RegExp(filter ?? '').test('startup'),
  };
}

async function inFreshContext(host, work) {
  const context = await host.open();
  try {
    return await work(context);
  } finally {
    await context.close();
  }
}

async function timeStartup(host) {
  const best = {};
  for (let run = 0; run < 7; run++) {
    const times = await inFreshContext(host, ({ call }) => call('startup.js', 'firstCalls'));
    for (const [step, time] of Object.entries(times))
      best[step] = Math.min(best[step] ?? time, time);
  }
  for (const [step, time] of Object.entries(best))
    console.log(`startup: ${step}: ${figure(time)} ms`);
  return best;
}

async function runHost(host, cases, options) {
  const { only, pace } = options;
  const results = [];
  if (pace && loadavg()[0] > cpus().length) {
    console.log('The machine is busy: calls of over a millisecond will seem slower than they are.');
  }
  console.log(heading(host.title));
  // numpy-ts slows down once its loops have seen several dtypes, or huge arrays have split its heap.
  const contextOf = ({ name, group, spec }) => (spec.size > 2 ** 24 ? name : group);
  for (const context of new Set(cases.map(contextOf))) {
    await inFreshContext(host, async ({ call }) => {
      for (const item of cases.filter((item) => contextOf(item) === context)) {
        results.push({ ...item, ...(await call('session.js', 'runCase', { item, only, pace })) });
        console.log(line(results.at(-1)));
      }
    });
  }
  const startup = options.startup ? await timeStartup(host) : undefined;
  if (pace && !only) console.log(`${summary(results, options)}\n`);
  return { host: host.title, results, startup };
}

async function run(options) {
  const cases = plan(options);
  if (!cases.length && !options.startup)
    fail('No case matches the filter; --list shows their names');
  if (options.list) return console.log(cases.map(({ name }) => name).join('\n'));
  for (const name of options.hostNames) {
    const host = await hosts[name]();
    const record = await runHost(host, cases, options).finally(host.close);
    if (record.results.some(({ faults }) => faults.length)) process.exitCode = 1;
    if (options.isWhole) {
      saveRecord(options.suite, name, record);
      writePage(options.suite);
    }
  }
}

let options;
try {
  options = parseOptions();
} catch (error) {
  fail(error.message);
}
if (options.help) console.log(usage);
else if (options.report) writePage(options.suite);
else await run(options);
