// Keeps each host's latest whole run in build/bench/, and writes docs/performance.md from them all.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus, type } from 'node:os';
import { join } from 'node:path';
import { root } from '../../scripts/lib/process.js';
import { hosts } from '../hosts/index.js';
import { chart } from './chart.js';
import { mainTables, sweepTables } from './tables.js';

const folder = join(root, 'build/bench');
const pagePath = join(root, 'docs/performance.md');
const recordPath = (suite, hostName) => join(folder, `${suite}-${hostName}.json`);
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

export function saveRecord(suite, hostName, record) {
  const versions = ['@petamoriken/float16', 'numpy-ts', 'onnxruntime-web']
    .map((name) => `${name} ${readJson(join(root, 'node_modules', name, 'package.json')).version}`)
    .join(', ');
  const machine = `${cpus()[0].model.trim()} (${cpus().length} cores, ${type()})`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(recordPath(suite, hostName), JSON.stringify({ ...record, machine, versions }));
}

export function writePage(suite) {
  const all = Object.keys(hosts)
    .map((name) => recordPath(suite, name))
    .filter(existsSync)
    .map(readJson);
  if (!all.length) throw new Error(`No whole run of the ${suite} suite is recorded in ${folder}`);
  // 'node' and 'this-node' may be the same program.
  const records = [...new Map(all.map((record) => [record.host, record])).values()];
  const tables = (suite === 'sweep' ? sweepTables : mainTables)(records);
  const marked = new RegExp(`(<!-- ${suite} -->)[^]*(<!-- /${suite} -->)`);
  const page = readFileSync(pagePath, 'utf8');
  writeFileSync(
    pagePath,
    page.replace(marked, (_, start, end) => `${start}\n${tables}\n${end}`),
  );
  if (suite === 'sweep') writeFileSync(join(root, 'docs/performance.svg'), chart(records));
}
