// Builds the operands that tests/fixtures/reductions.json.gz describes, and checks results by it.

import { expectError, expectTensor, expectValues, same, within } from '../support/checks.js';
import { bytesOf, kindOf, NARROW } from '../support/dtypes.js';
import { sizeOf, store } from '../support/elements.js';
import { gather, rearranged } from '../support/layouts.js';
import { demifloat } from '../support/library.js';
import { digest, readFixture, scatter, unpack } from '../support/samples.js';

export const fixture = readFixture('reductions.json.gz');

export function draw({ dtype, shape, seed, nanShare }, arrangement) {
  const pool = store(unpack(fixture.pools[dtype]).values.fill(NaN, 0, nanShare), dtype);
  const picks = scatter(sizeOf(shape), seed);
  for (let i = 0; i < picks.length; i++) picks[i] >>>= 24;
  const storage = gather(pool, dtype, picks);
  return arrangement
    ? rearranged(storage, dtype, shape, arrangement)
    : demifloat.fromBuffer(storage, dtype, { shape });
}

export const isExact = (dtype) => ['bool', 'int'].includes(kindOf(dtype));
const isSingle = (dtype) => ['float32', 'complex64'].includes(dtype);

export function resultDtype(name, dtype) {
  if (['min', 'max'].includes(name)) return dtype;
  if (['argmin', 'argmax'].includes(name)) return 'int32';
  if (['any', 'all'].includes(name)) return 'bool';
  if (NARROW.includes(dtype)) return 'float32';
  if (isExact(dtype) && ['sum', 'matmul'].includes(name))
    return dtype[0] === 'u' ? 'uint64' : 'int64';
  if (kindOf(dtype) === 'complex' && ['sum', 'mean', 'matmul'].includes(name)) return dtype;
  return isSingle(dtype) ? 'float32' : 'float64';
}

/** A fixture's 64-bit integer as the kind of JS value that elements of `dtype` are. */
function asElement(value, dtype) {
  if (!isExact(dtype)) return value;
  if (dtype === 'bool') return Boolean(value);
  return bytesOf(dtype) === 8 ? BigInt(value) : Number(value);
}

/** A JS result is a bigint only for a 64-bit input; otherwise it must be a safe integer. */
function expectScalar(call, value, { input, dtype, label, close }) {
  const staysWide = bytesOf(input) === 8 || bytesOf(dtype) < 8;
  if (!isExact(dtype)) expectValues([call()], [value], label, close);
  else if (staysWide) expectValues([call()], [asElement(value, dtype)], label);
  else if (Number.isSafeInteger(Number(value))) expectValues([call()], [Number(value)], label);
  else expectError(call, 'RangeError', 'int64');
}

export function expectReductions(x, { axis, skipNaN, results }) {
  for (const [name, packed] of Object.entries(results)) {
    const { shape, values } = unpack(packed);
    const dtype = resultDtype(name, x.dtype);
    const label = `${name} of ${x.dtype} [${x.shape}] by [${x.strides}], axis ${axis}, skipNaN ${skipNaN}`;
    const close = within(1e-10, 1e-12);
    if (axis === null) {
      expectScalar(() => x[name]({ skipNaN }), values[0], { input: x.dtype, dtype, label, close });
      continue;
    }
    const expected = { dtype, shape, values: values.map((value) => asElement(value, dtype)) };
    const agree = isExact(dtype) ? same : isSingle(dtype) ? within(2 ** -23, 1e-12) : close;
    expectTensor(demifloat[name](x, { axis, skipNaN }), expected, label, agree);
  }
}

export function expectProduct(a, b, { product, scale }) {
  const { shape, values } = unpack(product);
  const input = demifloat.resultType(a, b);
  const dtype = resultDtype('matmul', input);
  const close = within(0, scale * (isSingle(dtype) ? 2 ** -16 : 2 ** -40));
  const label = `${a.dtype} [${a.shape}] by [${a.strides}] times ${b.dtype} [${b.shape}] by [${b.strides}]`;
  const expected = { dtype, shape, values: values.map((value) => asElement(value, dtype)) };
  expectTensor(demifloat.matmul(a, b), expected, label, isExact(dtype) ? same : close);
  if (shape.length === 0)
    expectScalar(() => demifloat.dot(a, b), values[0], { input, dtype, label, close });
}

/** The stored elements of `x` at row-major `indices` along an axis. */
function take(x, indices, axis) {
  const [length, taken] = [x.shape.at(axis), indices.shape.at(axis)];
  const inner = sizeOf(x.shape.slice(axis).slice(1));
  const picks = indices.data.slice();
  for (let i = 0; i < picks.length; i++) {
    picks[i] = (((i / inner / taken) | 0) * length + picks[i]) * inner + (i % inner);
  }
  return gather(x.contiguous().bytes, x.dtype, picks);
}

export function expectOrder(x, { axis, k, ...digests }) {
  const results = {
    argsort: { values: x.sort({ axis }), indices: x.argsort({ axis }) },
    largest: x.topk(k, { axis }),
    smallest: x.topk(k, { axis, largest: false }),
  };
  for (const [name, { values, indices }] of Object.entries(results)) {
    const shape = name === 'argsort' ? x.shape : x.shape.with(axis, k);
    const label = `${name} of [${x.shape}] by [${x.strides}], axis ${axis}`;
    expect([label, indices.dtype, indices.shape, digest(indices.bytes)]).toEqual([
      label,
      'int32',
      shape,
      digests[name],
    ]);
    expect([label, values.dtype, values.shape, digest(values.bytes)]).toEqual([
      label,
      x.dtype,
      shape,
      digest(take(x, indices, axis)),
    ]);
  }
}
