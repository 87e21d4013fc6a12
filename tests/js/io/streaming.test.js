// openTensorFile, convertFile and inspectFile, on tensors of more than one piece too.
import { fromBuffer, roundingReport, tensor } from 'demifloat';
import * as io from 'demifloat/io';
import { describeAll, expected, failure, fixture, npyDict, npyWith } from './support.js';
import { zipWith } from './zip.js';

const open = (bytes, name, options) => io.openTensorFile(new File([bytes], name), options);
const openTensors = (tensors) => open(io.writeSafetensors(tensors), 'a.safetensors');

async function convert(file, dtype, options) {
  const sink = new io.BlobSink();
  const report = await io.convertFile(await file, dtype, sink, options);
  const bytes = new Uint8Array(await sink.toBlob().arrayBuffer());
  expect(report.outputBytes).toBe(bytes.length);
  return { report, bytes };
}

const near = (report) => ({ ...report, rmsError: expect.closeTo(report.rmsError, 9) });

describe('openTensorFile', () => {
  test('goes by the extension in any case, or else by the content', async () => {
    const bytes = fixture('int8.npy');
    expect(io.fileFormat('C:\\Data\\A.NPZ')).toBe('npz');
    expect(io.fileFormat('npz')).toBeUndefined();
    expect([...(await open(bytes, 'C:\\Data\\Grid.NPY')).entries.keys()]).toEqual(['Grid']);
    expect((await io.openTensorFile(new Blob([bytes]))).format).toBe('npy');
    await expect(open(bytes, 'a.npz')).rejects.toEqual(failure('RangeError', /^a.npz: .*an .npy/));
    await expect(open('x,y\n1,2\n', 'a.csv')).rejects.toEqual(failure('RangeError', /found text/));
  });
});

describe('convertFile', () => {
  test.each(Object.keys(expected.conversions))("gives NumPy's %s and its losses", async (dtype) => {
    const file = open(fixture('weights.safetensors'), 'weights.safetensors');
    const { report, bytes } = await convert(file, dtype);
    const { tensors, metadata } = io.readSafetensors(bytes);
    const wanted = expected.conversions[dtype];
    expect(describeAll(tensors)).toEqual(wanted.map(({ losses, ...description }) => description));
    expect(metadata).toEqual({ format: 'np' });
    expect(report.tensors).toMatchObject(
      wanted.map(({ losses }) => {
        if (!losses) return { action: 'copied' };
        return { ...near(losses), maxRelError: expect.closeTo(losses.maxRelError, 6) };
      }),
    );
  });

  test.each(['stored.npz', 'deflated.npz'])('copies what it keeps of %s', async (name) => {
    const file = await open(fixture(name), name, { dtype: 'bfloat16' });
    const { bytes } = await convert(file, 'float8_e5m2', { keep: () => true });
    expect(describeAll(io.readNpz(bytes, 'bfloat16'))).toEqual(expected.npz);
    expect((await open(bytes, name, { dtype: 'bfloat16' })).compressed).toBe(name !== 'stored.npz');
  });

  test.each([false, true])(
    'adds up the pieces of a tensor, with saturate: %s',
    async (saturate) => {
      // The pieces differ in scale and in how many of their values count.
      const values = Float32Array.from({ length: 700_001 }, (_, i) => Math.sin(i) * (i / 1e4) ** 2);
      values.fill(Number.NaN, 10, 100_000).fill(-Infinity, 300_000, 400_000).fill(1e-9, 7, 9);
      if (saturate) values.fill(70_000, 600_000, 650_000);
      const progress = [];
      const onProgress = (done, total) => progress.push(done / total);
      const { report, bytes } = await convert(openTensors({ values }), 'float16', {
        saturate,
        onProgress,
      });
      const whole = io.writeSafetensors({ values: tensor(values).astype('float16', { saturate }) });
      expect(Buffer.compare(bytes, whole)).toBe(0);
      const { rmsError, ...counts } = roundingReport(values, 'float16', { saturate });
      expect(report.tensors[0]).toMatchObject({ ...counts, infinite: 100_000 });
      expect(report.tensors[0].rmsError / rmsError).toBeCloseTo(1, 6);
      expect(progress.length).toBeGreaterThan(1);
      expect(progress.at(-1)).toBe(1);
    },
  );

  test.each([
    ['float16', -65520, /holds -65520, which would become -Infinity in float16/],
    ['float8_e4m3fn', 465, /holds 465, which would become NaN/],
    ['float32', 1e39, /holds 1e\+39/],
  ])('refuses a finite value that overflows %s', async (dtype, value, message) => {
    const file = openTensors({ fine: [1], big: [Infinity, Number.NaN, 2, value] });
    const error = await convert(file, dtype).catch((error) => error);
    expect(error).toEqual(failure('RangeError', message));
    expect(error).toMatchObject({ code: 'OVERFLOW', tensor: 'big', value });
  });

  test.each([
    [[1100, 1300], 'npy', 'npy'],
    [[3, 400_000], 'npy', 'safetensors'],
    [[400_000, 3], 'npz', 'npy'],
    [[37, 41, 1, 29, 43], 'npy', 'npz'],
    [[2, 300_000, 2], 'npy', 'npy'],
  ])('turns big-endian Fortran order %j from .%s into .%s', async (shape, from, format) => {
    const count = shape.reduce((a, b) => a * b);
    const data = Buffer.from(Float32Array.from({ length: count }, (_, i) => i).buffer);
    const wanted = fromBuffer(data, 'float32', { shape: shape.toReversed() }).transpose();
    const rowMajor = wanted.astype('float64').bytes;
    const npy = npyWith(npyDict('>f4', `(${shape})`, 'True'), data.swap32());
    const input = from === 'npy' ? npy : zipWith([{ name: 'a.npy', data: npy, method: 0 }]);
    const read = (into, position) => into.set(input.subarray(position, position + into.length));
    const output = new Uint8Array(rowMajor.length + 1000);
    const file = await io.openTensorFile({ name: `a.${from}`, size: input.length, read });
    const write = (bytes, position) => output.set(bytes, position);
    const { outputBytes } = await io.convertFile(file, 'float64', { write }, { format });

    const bytes = output.subarray(0, outputBytes);
    const result = {
      npy: () => io.readNpy(bytes),
      npz: () => io.readNpz(bytes).get('a'),
      safetensors: () => io.readSafetensors(bytes).tensors.get('a'),
    }[format]();
    expect(result.shape).toEqual(shape);
    expect(Buffer.compare(result.bytes, rowMajor)).toBe(0);
  });

  test('verifies the checksum of a member that it streams', async () => {
    const input = zipWith([{ name: 'a.npy', data: io.writeNpy(new Float32Array(6e5)), crc: 1 }]);
    await expect(convert(open(input, 'in.npz'), 'float16')).rejects.toEqual(
      failure('RangeError', /^in.npz: member "a.npy": .*CRC-32/),
    );
  });

  test.each([
    ['int8', {}, 'TypeError', /float dtype/],
    ['float16', { saturated: true }, 'TypeError', /'saturated'/],
    ['float16', { format: 'csv' }, 'TypeError', /'csv'/],
    ['float16', { format: 'npy' }, 'RangeError', /one array, but there are 2/],
  ])('refuses %s with %j', async (dtype, options, kind, message) => {
    await expect(convert(openTensors({ a: [1], b: [2] }), dtype, options)).rejects.toEqual(
      failure(kind, message),
    );
  });
});

describe('inspectFile', () => {
  const all = ['float16', 'bfloat16', 'float8_e4m3fn', 'float8_e5m2'];
  const long = new Float32Array(600_000).fill(-3, 5, 6).fill(Number.NaN, 200_000, 590_000);
  long[599_999] = 465;

  test.each([
    ['several pieces', long, [-3, 465, 390_000, 0], ['float16', 'bfloat16', 'float8_e5m2']],
    ['values that round to the limit', [464, -1], [-1, 464, 0, 0], all],
    ['an infinity', [-Infinity, 1, 2], [1, 2, 0, 1], ['float16', 'bfloat16', 'float8_e5m2']],
    ['values past float16', [65520], [65520, 65520, 0, 0], ['bfloat16']],
    ['values past bfloat16', [-1e300, 0], [-1e300, 0, 0, 0], []],
    ['NaN alone', [Number.NaN], [null, null, 1, 0], all],
    ['nothing', new Float32Array(0), [null, null, 0, 0], all],
    ['int64', [2n ** 60n + 1n, -1n], [-1n, 2n ** 60n + 1n, 0, 0], ['bfloat16']],
    ['bools', [true, false], [0, 1, 0, 0], all],
    ['complex values', tensor([{ re: 1, im: Number.NaN }], 'complex64'), [null, null, 1, 0], []],
  ])('sums up %s', async (_, values, [min, max, nan, infinite], fits) => {
    const [summary] = await io.inspectFile(await openTensors({ values }));
    expect(summary).toMatchObject({ name: 'values', nan, infinite, fits });
    expect([summary.min, summary.max].map(String)).toEqual([min, max].map(String));
  });

  test('gives what each narrow float would lose', async () => {
    const file = await open(fixture('weights.safetensors'), 'weights.safetensors');
    const summaries = await io.inspectFile(file, { rounding: true });
    for (const dtype of all) {
      expect(summaries.map(({ rounding }) => rounding?.[dtype].maxAbsError)).toEqual(
        expected.conversions[dtype].map(({ losses }) => losses?.maxAbsError),
      );
    }
  });
});
