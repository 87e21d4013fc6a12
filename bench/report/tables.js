// The generated parts of docs/performance.md, from one record for each host.
import { startupTarget } from '../suites/main.js';
import { isNarrow, sizeName } from '../tasks/index.js';
import {
  byRatio,
  fastestPeer,
  figure,
  geometricMean,
  goalsOf,
  largeNarrow,
  misses,
  multiple,
  peers,
  ratioOf,
} from './ratios.js';

function table(head, rows) {
  const rule = head.map((_, column) => (column ? '--:' : '---'));
  return [head, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const paragraphs = (...parts) => parts.flat().filter(Boolean).join('\n\n');
const hostsOf = (records) => records.map(({ host }) => host);
const code = (name) => `\`${name}\``;
const marked = (text, isMiss) => (isMiss ? `**${text}** ✗` : text);
const verdict = (result) => marked(multiple(ratioOf(result)), misses(result));
const meanRatio = (results) => multiple(geometricMean(results.map((result) => ratioOf(result))));

function setUp(records) {
  const distinct = (field) => [...new Set(records.map((record) => record[field]))].join('; ');
  const faulty = records.flatMap(({ host, results }) =>
    results.filter(({ faults }) => faults.length).map(({ name }) => `${code(name)} in ${host}`),
  );
  const warning = faulty.length ? ` **Failed to run or to agree: ${faulty.join(', ')}.**` : '';
  return `Measured on ${distinct('machine')}, with ${distinct('versions')}.${warning}`;
}

function groupTable(group, [first, ...others]) {
  const results = first.results.filter((result) => result.group === group);
  const columns = ['demifloat', ...peers, 'copy'].filter((name) =>
    results.some(({ times }) => times[name]),
  );
  const elsewhere = (name, record) => {
    const result = record.results.find((candidate) => candidate.name === name);
    return result ? `${figure(result.times.demifloat)}, ${verdict(result)}` : '';
  };
  return table(
    [first.host, ...columns, 'ratio', 'target', ...hostsOf(others)],
    results.map((result) => [
      code(result.name),
      ...columns.map((name) => figure(result.times[name])),
      verdict(result),
      [multiple(result.target), result.againstTitle].filter(Boolean).join(' '),
      ...others.map((record) => elsewhere(result.name, record)),
    ]),
  );
}

function startupTable(records) {
  return table(
    ['milliseconds', ...hostsOf(records), 'target'],
    Object.keys(records[0].startup).map((step, i) => [
      step,
      ...records.map(({ startup }) =>
        marked(figure(startup[step]), i === 0 && startup[step] >= startupTarget),
      ),
      i === 0 ? `under ${startupTarget}` : '',
    ]),
  );
}

export function mainTables(records) {
  const groups = new Set(records[0].results.map(({ group }) => group));
  const met = records.map(({ host, results }) => {
    const judged = results.filter(({ target }) => target);
    return `${judged.filter((result) => ratioOf(result) >= result.target).length} of ${judged.length} in ${host}`;
  });
  return paragraphs(
    `${setUp(records)} Targets met: ${met.join(', ')}.`,
    [...groups].flatMap((group) => [`### ${group}`, groupTable(group, records)]),
    '### Starting up',
    startupTable(records),
  );
}

function goalTable(records) {
  const goals = records.map(({ results }) => goalsOf(results));
  return table(
    ['goal', ...hostsOf(records)],
    [
      [
        'narrow floats from 64K elements: geometric mean at least 4×',
        ...records.map(({ results }) => meanRatio(largeNarrow(results))),
      ],
      ...goals[0].map(({ title }, i) => [
        title,
        ...goals.map(
          ({ [i]: { covered, failing } }) =>
            `${covered.length - failing.length} of ${covered.length}`,
        ),
      ]),
    ],
  );
}

function sizeTable(records) {
  const sizes = [...new Set(records[0].results.map(({ spec }) => spec.size))].sort((a, b) => a - b);
  const row = (title, covers) => [
    title,
    ...records.map(({ results }) => {
      const cases = byRatio(results.filter(({ spec }) => covers(spec)));
      const lost = cases.filter((result) => ratioOf(result) < 1);
      return `${meanRatio(cases)}, ${lost.length} of ${cases.length}`;
    }),
  ];
  return table(
    ['geometric mean, cases lost', ...hostsOf(records)],
    [
      ...sizes.map((size) =>
        row(`narrow floats, ${sizeName(size)}`, (spec) => isNarrow(spec) && spec.size === size),
      ),
      row('other dtypes from 64K', (spec) => !isNarrow(spec) && spec.size >= 2 ** 16),
    ],
  );
}

/** Each host's worst cases, one for each operation so that no single one fills the list. */
function worstTable(records) {
  const rows = records.flatMap(({ host, results }) =>
    largeNarrow(results)
      .filter(({ spec }, i, all) => all.findIndex((other) => other.spec.op === spec.op) === i)
      .slice(0, 6)
      .map((result) => {
        const { name, times } = result;
        const peer = fastestPeer(result);
        return [
          code(name),
          host,
          figure(times.demifloat),
          `${peer} ${figure(times[peer])}`,
          figure(times.copy),
          multiple(ratioOf(result)),
        ];
      }),
  );
  return table(['case', 'host', 'demifloat', 'fastest peer', 'copy', 'ratio'], rows);
}

export function sweepTables(records) {
  return paragraphs(
    `![Ratios to the fastest peer, by family of operations and host](performance.svg)`,
    `${setUp(records)} Cases for each host: ${[...new Set(records.map(({ results }) => results.length))].join(' or ')}.`,
    goalTable(records),
    '### Where we lose',
    sizeTable(records),
    'The lowest ratios on narrow floats from 64K elements, one case for each operation:',
    worstTable(records),
  );
}
