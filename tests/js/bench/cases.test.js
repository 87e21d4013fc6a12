import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(new URL('../../../bench/run.js', import.meta.url));
const bench = (...args) => spawnSync(process.execPath, [script, ...args], { encoding: 'utf8' });

test.each([
  ['main suite', [], 100],
  ['sweep', ['--sweep'], 300],
])("every case of the benchmark's %s runs and agrees with its plain loops", (_, args, least) => {
  const { status, stdout, stderr } = bench(
    ...args,
    '--host',
    'this-node',
    '--size',
    '768',
    '--check',
  );
  const lines = stdout.split('\n');
  expect(lines.filter((line) => line.includes('FAULT'))).toEqual([]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(lines.length).toBeGreaterThan(least);
});

test('no peer is left out of the main suite for a wrong result or an error', () => {
  const { stdout } = bench('--host', 'this-node', '--size', '768', '--check', '--only', 'peers');
  expect(stdout).toMatch(/^add float32 768 +ok +ok +ok +ok/m);
  expect(stdout).not.toContain('[without');
});

test.each([
  [['--host', 'safari'], "There is no host 'safari'"],
  [['--size', 'big'], "not 'big'"],
  [['--filter', 'no such case'], 'No case matches'],
])('the benchmark refuses %j', (args, message) => {
  const { status, stderr } = bench(...args);
  expect(status).toBe(2);
  expect(stderr).toContain(message);
});
