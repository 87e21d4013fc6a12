// The cases that have a speed target, and their neighbours. A row is a case and, optionally:
//   target    the least ratio of the other's time to ours
//   against   that other, if not the fastest peer: one contender, or the axes of a case of our own
import { dtypes } from '../data/dtypes.js';
import { dtypesOf, operations } from '../tasks/index.js';

const M = 2 ** 20;
const sizes = [16, 768, 2 ** 16, M, 2 ** 24];

const codecs = [
  [{ op: 'encode', dtype: 'float32' }, 3],
  [{ op: 'decode' }, 2],
  [{ op: 'encode', dtype: 'float64' }, 2],
];
const eachCodec = (rows) => codecs.flatMap(([codec, target]) => rows(codec, target));
const each = (ops, row) => ops.map((op) => ({ op, ...row }));

const otherFormats = ['bfloat16', 'float8_e4m3fn', 'float8_e5m2'];
const specialData = ['zeros', 'subnormals', 'NaN', 'mixed'];

function otherDtype(dtype) {
  const { kind, Storage } = dtypes[dtype];
  const isWide = kind === 'complex' || Storage.BYTES_PER_ELEMENT === 8;
  const inDepth = ['uint8', 'int32', 'float32', 'bfloat16'].includes(dtype);
  const ops = inDepth ? ['add', 'mul', 'div', 'remainder', 'bitwiseAnd', 'lt'] : ['add', 'mul'];
  return each(
    ops.filter((op) => dtypesOf(operations[op]).includes(dtype)),
    isWide ? { dtype } : { dtype, target: 1, against: 'loop' },
  );
}

export const mainSuite = {
  Conversion: eachCodec((codec, target) =>
    sizes.flatMap((size) => [
      { ...codec, size, target: { 768: 1, [M]: target }[size] },
      { ...codec, size, out: false },
    ]),
  ),
  'Other formats and special values': eachCodec((codec) => {
    const side = codec.op === 'encode' ? 'to' : 'dtype';
    return [
      ...otherFormats.map((dtype) => ({
        ...codec,
        [side]: dtype,
        target: 1,
        against: { [side]: 'float16' },
      })),
      ...specialData.map((data) => ({
        ...codec,
        data,
        target: 1 / 1.5,
        against: { data: 'normal' },
      })),
    ];
  }),
  'Scalar functions': each(['toBits', 'fromBits', 'roundTo'], {
    size: 4096,
    target: 1,
    against: 'petamoriken',
  }),
  Operators: [
    ...each(['add', 'sub', 'remainder'], { target: 3 }),
    { op: 'add', layout: 'broadcast', target: 3 },
    { op: 'add', layout: 'column broadcast', target: 3 },
    ...each(['mul', 'div', 'lt', 'le', 'gt', 'ge', 'eq', 'ne'], { target: 2 }),
    ...each(['add', 'mul', 'div', 'lt'], { scalar: 'right', target: 2 }),
    ...each(['sub', 'div'], { scalar: 'left', target: 2 }),
    ...each(['add', 'mul'], { other: 'float32', to: 'float32', target: 2 }),
    { op: 'add', other: 'bfloat16', to: 'float32', target: 2 },
    { op: 'mul', other: 'uint8', target: 2 },
    ...each(['add', 'mul'], { layout: 'transposed', target: 2 }),
    ...each(['add', 'mul'], { layout: 'interleaved', target: 1 }),
    { op: 'a * b + c', form: 'expr', target: 1.4, against: { form: 'function' } },
    { op: 'add', size: 16, target: 3, against: 'numpy-ts' },
    { op: 'add', size: 16, form: 'typed arrays', target: 3, against: 'numpy-ts' },
    ...[768, 2 ** 16, 2 ** 24].map((size) => ({ op: 'add', size })),
    ...sizes.map((size) => ({ op: 'add', size, out: false })),
    ...specialData.map((data) => ({ op: 'add', data })),
    ...each(['add', 'mul'], { shared: true }),
  ],
  'Functions, reductions, products and order': [
    ...each(['exp', 'log', 'tanh', 'sigmoid'], { target: 8 }),
    ...[undefined, 0, 1].flatMap((axis) =>
      each(['sum', 'mean', 'min', 'max', 'argmax'], { axis, target: 2 }),
    ),
    ...each(['dot', 'matrix @ vector', 'vector @ matrix'], { target: 2 }),
    { op: 'matrix @ vector', size: 4096 * 768, target: 2 },
    { op: 'matmul', size: 512 * 512, target: 1, against: 'onnxruntime' },
    { op: 'sort', target: 10 },
  ],
  Jobs: [
    { op: 'RGB pixels to a float16 RGBA texture' },
    { op: 'padded GPU readback to float32' },
    { op: 'vertex attribute scaled in place' },
    { op: 'big-endian chunk masked by a threshold' },
    { op: '10 nearest embeddings by cosine', target: 3 },
    { op: 'softmax and top 5 of logits', target: 3 },
    { op: 'mean and std of a grid over time', target: 3 },
    { op: 'tone-mapping a 4K frame', target: 3 },
  ],
  'Other dtypes': Object.keys(dtypes).slice(1).flatMap(otherDtype),
};

/** The most milliseconds from import to the first result. */
export const startupTarget = 15;
