import { tensor } from 'demifloat';
import { readNpy, readNpz, readSafetensors, writeSafetensors } from 'demifloat/io';
import { describeAll, describeTensor, expected, fixture } from '../io/support.js';
import { expectFailure, preload, useFolder } from './support.js';

const folder = useFolder();
const weights = fixture('weights.safetensors');
const converted = (dtype) => expected.conversions[dtype].map(({ losses, ...rest }) => rest);
const tensorsIn = (name) => readSafetensors(folder.read(name)).tensors;

beforeEach(() => folder.write('in.safetensors', weights));

test('converts, and prints what each tensor lost', () => {
  const { status, stdout, stderr } = folder.run('convert in.safetensors out.safetensors --to HALF');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(describeAll(tensorsIn('out.safetensors'))).toEqual(converted('float16'));
  expect(stdout).toMatch(/^steps +\[2\] +int64 +\(copied\)$/m);
  expect(stdout).toMatch(/^layer.norm.scale +\[5\] +float32 +float16 .* ! 1 +10 B +1 subnormal$/m);
  expect(stdout).toMatch(/^! 1 value flushed to zero in 1 tensor$/m);
  expect(stdout).toMatch(`${weights.length - folder.read('out.safetensors').length} bytes saved`);
  expect(folder.list()).toEqual(['in.safetensors', 'out.safetensors']);
});

test('prints JSON', () => {
  const { stdout } = folder.run('convert in.safetensors out.safetensors --to e4m3 --json');
  const { maxAbsError, flushedToZero } = expected.conversions.float8_e4m3fn[2].losses;
  expect(JSON.parse(stdout)).toMatchObject({
    output: 'out.safetensors',
    inputBytes: weights.length,
    outputBytes: folder.read('out.safetensors').length,
    tensors: [
      { name: 'steps', action: 'copied' },
      { name: 'layer.norm.scale' },
      { name: 'layer.weight', from: 'float32', to: 'float8_e4m3fn', maxAbsError, flushedToZero },
    ],
  });
});

test("picks the format by the output's extension, and says what that cannot hold", () => {
  const { status, stderr } = folder.run('convert in.safetensors OUT.NPZ --to bf16');
  expect(status).toBe(0);
  expect(describeAll(readNpz(folder.read('OUT.NPZ'), 'bfloat16'))).toEqual(converted('bfloat16'));
  expect(stderr).toMatch(/warning: .npz has no place for metadata.*format/);
  expect(stderr).toMatch(/warning: .*--from bfloat16/);
});

test('widens opaque elements once --from names them', () => {
  folder.write('größe 1.npy', fixture('bfloat16.npy'));
  const line = ['convert', 'größe 1.npy', 'out.safetensors', '--to', 'f32'];
  expectFailure(folder.run(line), 1, /größe 1.npy: .*opaque.*bfloat16.*--from/);
  expect(folder.run([...line, '--from', 'BF16']).status).toBe(0);
  expect(tensorsIn('out.safetensors').get('größe 1').toArray()).toEqual([
    [0, 1, -2.5],
    [0.10009765625, 448, -0],
  ]);
});

test('writes an .npy as numpy.save does', () => {
  folder.write('in.npy', fixture('float64.npy'));
  folder.run('convert in.npy out.npy --to fp16');
  expect(folder.read('out.npy')).toEqual(fixture('float16.npy'));
});

test('warns when --from or the whole conversion has no effect', () => {
  folder.write('in.npy', fixture('uint16.npy'));
  const { stderr } = folder.run('convert in.npy out.npy --from bf16 --to f32');
  expect(stderr).toMatch(/--from bfloat16 has no effect.*\n.*no float tensor/);
  expect(describeTensor(readNpy(folder.read('out.npy')))).toEqual(expected.npy.uint16);
});

test('keeps what --keep matches, and warns of a pattern that matches nothing', () => {
  const names = ['a/norm/w', '.norm', 'x.0.bias', 'x.7.bias', 'w[0]', 'NORM'];
  folder.write('in.safetensors', writeSafetensors(new Map(names.map((name) => [name, [0.1]]))));
  const keeps = '--keep *norm* --keep x.[0-3].{bias,scale} --keep w[0] --keep bias';
  const { stderr } = folder.run(`convert in.safetensors out.safetensors --to f16 ${keeps}`);
  const kept = [...tensorsIn('out.safetensors')].filter(([, values]) => values.get(0) === 0.1);
  expect(kept.map(([name]) => name)).toEqual(['a/norm/w', '.norm', 'x.0.bias', 'w[0]']);
  expect(stderr).toBe("demifloat: warning: --keep 'bias' matches no tensor\n");
});

test('refuses overflow unless told what to do', () => {
  const big = tensor([1, -70000, Infinity], 'float32');
  folder.write('in.safetensors', writeSafetensors({ fine: [1], big }));
  const line = 'convert in.safetensors out.safetensors --to f16';
  expectFailure(folder.run(line), 1, /"big" holds -70000.*--saturate.*--keep.*bfloat16/);
  expect(folder.list()).toEqual(['in.safetensors']);

  expect(folder.run(`${line} --saturate`).stdout).toMatch(/1 saturated, 1 infinite/);
  expect(tensorsIn('out.safetensors').get('big').toArray()).toEqual([1, -65504, 65504]);
});

test('warns when infinities become NaN', () => {
  folder.write('in.safetensors', writeSafetensors({ mask: [0, -Infinity] }));
  const { stderr } = folder.run('convert in.safetensors out.safetensors --to e4m3');
  expect(stderr).toMatch(/warning: .*no infinities.*1 value became NaN/);
});

test('shows a progress bar on a terminal, and clears it', () => {
  const terminal = preload(`
    import { clearLine, cursorTo } from 'node:readline';
    const { stderr } = process;
    stderr.isTTY = true;
    stderr.cursorTo = (x) => cursorTo(stderr, x);
    stderr.clearLine = (side) => clearLine(stderr, side);
    process.env.TERM = 'xterm';`);
  const { stderr } = folder.run('convert in.safetensors out.safetensors --to f16', terminal);
  expect(stderr).toMatch(/^\r\[#+-+\] +9% of 164 B/);
  expect(stderr.endsWith('\x1b[2K')).toBe(true);
});

test.each([
  ['in.safetensors out.npy --to f16', 1, /one array, but there are 3/],
  ['gone.npy out.npy --to f16', 1, /cannot read gone.npy: no such file/],
  ['. out.npy --to f16', 1, /a directory/],
  ['in.safetensors gone/out.npz --to f16', 1, /cannot write gone\/out.npz: no such file/],
  ['in.safetensors out.bin --to f16', 2, /must end in .npy, .npz or .safetensors/],
  ['in.safetensors out.npz', 2, /needs --to/],
  ['in.safetensors out.npz --to', 2, /--to/],
  ['in.safetensors out.npz --to int8', 2, /--to got 'int8'; use one of .*bfloat16/],
  ['in.safetensors out.npz --to f16 --saturated', 2, /Unknown option '--saturated'/],
  ['in.safetensors --to f16', 2, /expected INPUT and OUTPUT/],
])('refuses convert %s', (line, status, message) => {
  expectFailure(folder.run(`convert ${line}`), status, message);
  expect(folder.list()).toEqual(['in.safetensors']);
});
