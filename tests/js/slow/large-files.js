// Checks the command's memory on files of 5 GiB, and its refusal of files that claim to be huge.
// It needs minutes and 11 GiB of temporary space, so it runs only as `npm test -- large-files`.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { constants, deflateRawSync } from 'node:zlib';
import { cli, preload } from '../cli/support.js';
import { entry, fixture, joined, npyDict, npyWith, safetensorsWith } from '../io/support.js';
import { zipWith } from '../io/zip.js';

const folder = fs.mkdtempSync(join(tmpdir(), 'demifloat-'));
after(() => fs.rmSync(folder, { recursive: true }));
const path = (name) => join(folder, name);

// A child's maxRSS starts at its parent's, so Linux's own figure is the one to trust.
const reportPeak = preload(`
  import { readFileSync, writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, readFileSync('/proc/self/status')));`);

function run(context, line, limitMiB) {
  const started = performance.now();
  const result = spawnSync(process.execPath, [reportPeak, cli, ...line.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const peakMiB = Number(result.output[3].match(/VmHWM:\s*(\d+)/)[1]) / 1024;
  const seconds = (performance.now() - started) / 1000;
  context.diagnostic(`${line}: ${seconds.toFixed(1)} s, ${peakMiB.toFixed(0)} MiB`);
  assert.ok(peakMiB < limitMiB, `took ${peakMiB} MiB`);
  return result;
}

const [rows, columns] = [40_960, 32_768];
const count = rows * columns;
// Stored element i is i modulo a prime, which float16 holds exactly.
const PERIOD = 2039;

function writeInput(name, header) {
  const block = Buffer.from(
    Float32Array.from({ length: PERIOD * 1000 }, (_, i) => i % PERIOD).buffer,
  );
  fs.writeFileSync(path(name), header);
  for (let left = 4 * count; left > 0; left -= block.length) {
    fs.appendFileSync(path(name), block.subarray(0, left));
  }
}

function float16At(name, index) {
  const bytes = Buffer.alloc(2);
  const descriptor = fs.openSync(path(name));
  fs.readSync(descriptor, bytes, 0, 2, fs.fstatSync(descriptor).size - 2 * (count - index));
  fs.closeSync(descriptor);
  const bits = bytes.readUInt16LE();
  return bits === 0 ? 0 : (1024 + (bits & 1023)) * 2 ** ((bits >> 10) - 25);
}

const inOrder = (index) => index;
const transposed = (index) => (index % columns) * rows + Math.floor(index / columns);
const shape = `(${rows}, ${columns})`;
const oneTensor = safetensorsWith({ w: entry('F32', [rows, columns], 0, 4 * count) });

for (const [input, header, steps, storedIndex] of [
  ['in.safetensors', oneTensor, ['out.safetensors --to f16'], inOrder],
  ['in.npy', npyWith(npyDict('<f4', shape)), ['out.npz --to f32', 'out.npy --to f16'], inOrder],
  ['fortran.npy', npyWith(npyDict('<f4', shape, 'True')), ['out.npy --to f16'], transposed],
]) {
  test(`${input} of 5 GiB converts in under 200 MiB`, (context) => {
    writeInput(input, header);
    let current = input;
    for (const step of steps) {
      assert.equal(run(context, `convert ${current} ${step}`, 200).stderr, '');
      fs.rmSync(path(current));
      [current] = step.split(' ');
    }
    for (let index = count - 1; index >= 0; index -= 1_000_003) {
      assert.equal(float16At(current, index), storedIndex(index) % PERIOD);
    }
    const [summary] = JSON.parse(run(context, `inspect ${current} --json`, 200).stdout).tensors;
    assert.deepEqual([summary.min, summary.max], [0, PERIOD - 1]);
    fs.rmSync(path(current));
  });
}

function inflatingTo64GiB() {
  const data = fixture('float32.npy');
  const block = (bytes) => deflateRawSync(bytes, { finishFlush: constants.Z_FULL_FLUSH });
  const zeros = Array(4096).fill(block(new Uint8Array(2 ** 24)));
  const packed = joined(block(data), ...zeros, deflateRawSync(''));
  return zipWith([{ name: 'a.npy', data, packed }]);
}

for (const [name, make, message] of [
  ['bomb.npz', inflatingTo64GiB, /inflates past its declared size/],
  ['terabytes.npy', () => npyWith(npyDict('<f4', '(1000000, 1000000)')), /truncated/],
  [
    'terabytes.safetensors',
    () => safetensorsWith({ w: entry('U8', [4e12], 0, 4e12) }),
    /truncated/,
  ],
  ['nested.safetensors', () => safetensorsWith(`{"w":[${'{},'.repeat(33e6)}0]}`), /corrupted/],
]) {
  test(`${name} is refused in under 512 MiB`, (context) => {
    fs.writeFileSync(path(name), make());
    const { status, stderr } = run(context, `convert ${name} out.npz --to f16`, 512);
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
}
