// inspect, explain, and what all commands share.
import { readFileSync } from 'node:fs';
import { writeSafetensors } from 'demifloat/io';
import { fixture } from '../io/support.js';
import { expectFailure, useFolder } from './support.js';

const folder = useFolder();
const json = (line) => JSON.parse(folder.run(`${line} --json`).stdout);

describe('inspect', () => {
  beforeEach(() => {
    const tensors = { w: Float32Array.of(-0.1, 500, Number.NaN), ids: [2n ** 60n + 1n, 5n] };
    folder.write('a.safetensors', writeSafetensors(tensors, { format: 'pt' }));
  });

  test('lists the tensors', () => {
    const { stdout } = folder.run('inspect a.safetensors');
    expect(stdout).toMatch(/^w +float32 +\[3\] +-0.1 +500 +1 +0 +float16 bfloat16 float8_e5m2$/m);
    expect(stdout).toMatch(/^ids +int64 +\[2\] +5 +1152921504606846977 +0 +0 +bfloat16$/m);
    expect(stdout).toMatch(/^metadata format: pt$/m);
  });

  test('prints JSON that rounds no integer', () => {
    expect(json('inspect a.safetensors')).toMatchObject({
      format: 'safetensors',
      metadata: { format: 'pt' },
      tensors: [
        { name: 'w', dtype: 'float32', shape: [3], min: Math.fround(-0.1), max: 500, nan: 1 },
        { name: 'ids', min: 5, max: '1152921504606846977', fits: ['bfloat16'] },
      ],
    });
  });

  test('takes --from, and a file with no extension', () => {
    folder.write('download', fixture('float8_e4m3fn.npy'));
    expect(json('inspect download --from e4m3').tensors).toMatchObject([{ min: -2.5, max: 448 }]);
  });

  test('says what a mislabelled file is', () => {
    folder.write('a.npy', fixture('stored.npz'));
    expectFailure(folder.run('inspect a.npy'), 1, /a.npy: expected .npy data, but found a zip/);
  });

  test('refuses a pipe', () => {
    expectFailure(folder.shell('mkfifo pipe.npy; demifloat inspect pipe.npy'), 1, /a pipe/);
  });
});

describe('explain', () => {
  test('shows a number in each format', () => {
    const { stdout } = folder.run('explain 0.1');
    expect(stdout).toMatch(/^float16 +0x2e66 +0 01011 1001100110 +normal +0.0999755859375 /m);
    expect(stdout).toMatch(/^bfloat16 +0x3dcd +0 01111011 1001101 +normal +0.10009765625 /m);
    expect(stdout).toMatch(/^float8_e4m3fn +0x1d +0 0011 101 +normal +0.1015625 /m);
    expect(stdout).toMatch(/^float8_e5m2 +0x2e +0 01011 10 +normal +0.09375 /m);
  });

  test.each([
    ['-1.5', 0xbe00],
    ['-.5e1', 0xc500],
    ['-0', 0x8000],
    ['−2', 0xc000],
    ['-inf', 0xfc00],
    ['Infinity', 0x7c00],
    ['nan', 0x7e00],
    ['0X7C01', 0x7c01],
  ])('reads %s', (text, bits) => {
    expect(json(`explain ${text} --dtype F16`).formats).toMatchObject([{ dtype: 'float16', bits }]);
  });

  test('reads bits in each format that has enough of them', () => {
    const values = (line) => json(line).formats.map(({ value }) => value);
    expect(values('explain 0x3c00')).toEqual([1, 2 ** -7]);
    expect(values('explain 0x7c').slice(2)).toEqual([384, 'Infinity']);
  });

  test.each([
    ['1,5', /'1,5' is no number/],
    ['0b11', /no number/],
    ['0x12345', /more bits than any narrow float/],
    ['0x100 --dtype e5m2', /more bits than float8_e5m2/],
    ['1 --dtype f32', /--dtype got 'f32'/],
  ])('refuses %s', (line, message) => expectFailure(folder.run(`explain ${line}`), 2, message));
});

test('prints its help and its version', () => {
  const { version } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url)));
  expect(folder.run('--version')).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(folder.run('convert --help').stdout).toMatch(/^Usage:\n {2}demifloat convert INPUT/);
});

test.each([[[]], [['constructor']]])('refuses the command %j', (args) => {
  expectFailure(folder.run(args), 2, /expected convert, inspect or explain.*--help/);
});

test('lets no control character through, in a table, in JSON or in an error', () => {
  const name = 'a\x1b[2J\x07\r\n\x7f\x9b\u202eb';
  folder.write('a.safetensors', writeSafetensors({ [name]: [1e9] }, { [name]: name }));
  for (const line of [
    'inspect a.safetensors',
    'inspect a.safetensors --json',
    'convert a.safetensors b.npz --to f16',
    'convert a.safetensors b.npz --to f32',
  ]) {
    const { stdout, stderr } = folder.run(line);
    expect(stdout + stderr).toMatch(/^[ -~\n]+$/);
    expect(stdout + stderr).toMatch(/a\\u001b\[2J.*\\u009b\\u202eb/);
  }
  expect(json('inspect a.safetensors').tensors[0].name).toBe(name);
});

test('ends quietly when its reader has seen enough', () => {
  const tensors = Array.from({ length: 3000 }, (_, index) => [`tensor ${index}`, [index]]);
  folder.write('a.safetensors', writeSafetensors(new Map(tensors)));
  const result = folder.shell('(demifloat inspect a.safetensors; echo $? >&2) | head -n 1');
  expect(result).toMatchObject({ stdout: expect.stringMatching(/^tensor.*\n$/), stderr: '0\n' });
});
