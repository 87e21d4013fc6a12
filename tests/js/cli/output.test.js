// Whatever happens, the output is whole or absent, and the input is untouched.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { writeNpy } from 'demifloat/io';
import { fixture, latin1, npyDict, npyWith } from '../io/support.js';
import { cli, expectFailure, useFolder } from './support.js';

const folder = useFolder();
const [wide, narrow] = [fixture('float32.npy'), fixture('float16.npy')];

beforeEach(() => folder.write('in.npy', wide));

test('replaces a file only with --force', () => {
  folder.write('out.npy', 'precious');
  expectFailure(folder.run('convert in.npy out.npy --to f16'), 1, /out.npy: it exists.*--force/);
  expect(folder.read('out.npy')).toEqual(latin1('precious'));
  expect(folder.run('convert in.npy out.npy --to f16 --force').status).toBe(0);
  expect(folder.read('out.npy')).toEqual(narrow);
});

test('converts a file onto itself, keeping its permissions', () => {
  fs.chmodSync(folder.path('in.npy'), 0o660);
  expectFailure(folder.run('convert in.npy ./in.npy --to f16'), 1, /--force/);
  folder.run('convert in.npy ./in.npy --to f16 --force');
  expect(folder.read('in.npy')).toEqual(narrow);
  expect(fs.statSync(folder.path('in.npy')).mode & 0o777).toBe(0o660);
  expect(folder.list()).toEqual(['in.npy']);
});

test.each(['npy', 'npz', 'safetensors'])(
  'puts every piece of a long .%s in its place',
  (format) => {
    const values = Float32Array.from({ length: 2_000_003 }, (_, i) => i);
    folder.write('in.npy', writeNpy(values));
    folder.run(`convert in.npy wide.${format} --to f64`);
    folder.run(`convert wide.${format} out.npy --to f32`);
    expect(Buffer.compare(folder.read('out.npy'), folder.read('in.npy'))).toBe(0);
  },
);

test('writes through a symbolic link', () => {
  fs.symlinkSync('in.npy', folder.path('link.npy'));
  expectFailure(folder.run('convert in.npy link.npy --to f16'), 1, /--force/);
  folder.run('convert link.npy link.npy --to f16 --force');
  expect(fs.readlinkSync(folder.path('link.npy'))).toBe('in.npy');
  expect(folder.read('in.npy')).toEqual(narrow);
});

test('replaces neither a broken link nor a directory', () => {
  fs.symlinkSync('gone.npy', folder.path('link.npy'));
  fs.mkdirSync(folder.path('folder.npy'));
  expectFailure(folder.run('convert in.npy link.npy --to f16 --force'), 1, /does not exist/);
  expectFailure(folder.run('convert in.npy folder.npy --to f16 --force'), 1, /not a regular file/);
  expect(folder.list()).toEqual(['folder.npy', 'in.npy', 'link.npy']);
});

test('leaves a file as it was when its last value overflows', () => {
  const input = writeNpy(new Float32Array(600_000).fill(1e9, -1));
  folder.write('in.npy', input);
  expectFailure(folder.run('convert in.npy in.npy --to f16 --force'), 1, /1000000000/);
  expect(Buffer.compare(folder.read('in.npy'), input)).toBe(0);
  expect(folder.list()).toEqual(['in.npy']);
});

test.each([
  ['in.npy', 100_000], // in its only write
  ['in.npy', 2_000_000],
  ['out.npz', 2_000_000],
])('leaves nothing of %s when space for %i values runs out', (output, count) => {
  const input = writeNpy(new Float32Array(count));
  folder.write('in.npy', input);
  const result = folder.shell(`ulimit -f 100; demifloat convert in.npy ${output} --to f16 --force`);
  expectFailure(result, 1, `cannot write ${output}: file too large`);
  expect(Buffer.compare(folder.read('in.npy'), input)).toBe(0);
  expect(folder.list()).toEqual(['in.npy']);
});

/** Converts a sparse file of zeros, and returns once some output has been written. */
async function startLongConversion(count, output, ...options) {
  const header = npyWith(npyDict('<f4', `(${count},)`));
  folder.write('in.npy', header);
  fs.truncateSync(folder.path('in.npy'), header.length + 4 * count);
  const args = [cli, 'convert', 'in.npy', output, '--to', 'e5m2', ...options];
  const child = spawn(process.execPath, args, { cwd: folder.path() });
  const ended = once(child, 'exit');
  const begun = (name) => name.endsWith('.partial') && fs.statSync(folder.path(name)).size > 0;
  while (child.exitCode === null && !folder.list().some(begun)) await setTimeout(2);
  return { child, ended };
}

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('leaves the input alone on %s', async (signal) => {
  const { child, ended } = await startLongConversion(2 ** 31, 'in.npy', '--force');
  child.kill(signal);
  expect(await ended).toEqual([null, signal]);
  expect(folder.list()).toEqual(['in.npy']);
  expect(fs.statSync(folder.path('in.npy')).size).toBeGreaterThan(2 ** 33);
});

test('fails when the input shrinks meanwhile', async () => {
  const { ended } = await startLongConversion(2 ** 31, 'out.npy');
  fs.truncateSync(folder.path('in.npy'), 1000);
  expect(await ended).toEqual([1, null]);
  expect(folder.list()).toEqual(['in.npy']);
});
