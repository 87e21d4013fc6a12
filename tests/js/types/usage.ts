// Compiled, never run: each line states a type that an editor must know, or a call it must refuse.
import * as d from 'demifloat';

type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Fits<Actual, Expected> = 0 extends 1 & Actual
  ? false
  : [Actual] extends [Expected]
    ? true
    : false;
declare function exactly<Expected>(): <Actual>(
  value: Actual,
  ...proof: Same<Actual, Expected> extends true ? [] : [never]
) => void;
declare function a<Expected>(): <Actual>(
  value: Actual,
  ...proof: Fits<Actual, Expected> extends true ? [] : [never]
) => void;

const half = d.tensor([1, 2], 'float16');
const floats = new Float32Array(2);

exactly<'float16'>()(half.dtype);
a<Float16Array>()(half.data);
a<Float16Array>()(d.add(half, 0.5).data);
a<Float16Array>()(d.tensor(new Float16Array(2)).data);
a<Float16Array>()(half.reshape([2, 1]).transpose().slice([0, 1]).contiguous().data);
a<Float16Array>()(new d.Float16Array(2));
a<Uint16Array>()(half.bits);
a<Uint8Array>()(half.bytes);
a<Float32Array>()(d.tensor(floats).data);
a<Float32Array>()(half.astype('float32').data);
a<BigInt64Array>()(d.zeros([2], 'int64').data);
a<Uint8Array>()(d.fromBuffer(new ArrayBuffer(2), 'float8_e5m2').bits);
exactly<'float64'>()(d.zeros([2]).dtype);
exactly<number>()(half.get(0));
exactly<bigint>()(d.zeros([2], 'int64').get(0));
exactly<boolean>()(d.lt(half, 1).get(0));

exactly<'bool'>()(d.lt(half, floats).dtype);
exactly<'bool'>()(half.ge(1).dtype);
exactly<'bool'>()(d.isnan(half).dtype);
exactly<typeof floats>()(d.add(half, half, { out: floats }));
exactly<typeof half>()(d.mul(floats, 2, { out: half }));
exactly<'float32'>()(d.add(half, half, { dtype: 'float32' }).dtype);
a<d.Tensor>()(d.expr`${half} * ${floats} + ${1}`);
exactly<typeof floats>()(d.expr({ out: floats })`${half} + 1`);

a<Uint16Array>()(d.encode(floats));
a<Uint8Array>()(d.encode([1, 2], 'float8_e4m3fn', { saturate: true }));
a<Float32Array>()(d.decode(new DataView(new ArrayBuffer(2))));
a<Float64Array>()(d.decode(half.bits, 'float16', { out: new Float64Array(2) }));
exactly<bigint>()(d.iinfo('uint64').max);
exactly<number>()(d.iinfo('int8').max);

exactly<number>()(d.sum(half));
exactly<number>()(half.mean({ skipNaN: true }));
exactly<number>()(d.argmax(floats));
exactly<boolean>()(d.any(half));
exactly<number>()(d.dot(half, floats));
a<d.Tensor>()(d.sum(half, { axis: 0 }));
a<Int32Array>()(d.argsort(half).data);
a<Int32Array>()(d.topk(half, 1).indices.data);
a<Float16Array>()(d.sort(half).data);

declare const unknown: unknown;
if (d.isTensor(unknown)) a<readonly number[]>()(unknown.shape);
a<d.Tensor>()(half);

// @ts-expect-error: the checks above can fail
a<Float32Array>()(half.data);
// @ts-expect-error: likewise
exactly<'float32'>()(half.dtype);
// @ts-expect-error: no such dtype
d.tensor([1], 'fp16');
// @ts-expect-error: not a narrow float
d.encode(floats, 'float32');
// @ts-expect-error: the axis is an option
d.sum(half, 0);
// @ts-expect-error: no such option
d.add(half, 1, { output: half });
// @ts-expect-error: comparisons take no dtype
d.lt(half, 1, { dtype: 'float32' });
// @ts-expect-error: a string is no operand
d.add(half, '1');
// @ts-expect-error: a range is a list
half.slice(0);
// @ts-expect-error: read-only
half.shape[0] = 1;
