// Every operation, with one axis at a time varied around a base case, and then random combinations.
import { dtypes, narrowFloats } from '../data/dtypes.js';
import { seededRandom } from '../data/values.js';
import { complete, dtypesOf, isNarrow, operations } from '../tasks/index.js';

const baseSize = 2 ** 16;
const sizes = [16, 768, baseSize, 2 ** 20, 2 ** 24];
const layouts = [
  'contiguous',
  'odd offset',
  'step 2',
  'reversed',
  'transposed',
  'rows of 3',
  'broadcast',
];
const data = ['normal', 'zeros', 'subnormals', 'NaN', 'mixed', 'sorted'];

/** The values that each axis takes for an operation. */
function axesOf(operation, wide) {
  const largest = operation.costly && !wide ? baseSize : (operation.largest ?? Infinity);
  return {
    dtype: dtypesOf(operation),
    to: operation.targets ?? [undefined],
    size: sizes.filter((size) => size <= largest),
    layout: operation.layouts ?? layouts,
    data: operation.data ?? data,
    form: operation.forms ?? ['function'],
    out: operation.takesOut && !operation.needsOut ? [true, false] : [Boolean(operation.takesOut)],
    axis: operation.takesAxis ? [undefined, 0, 1] : [undefined],
    scalar: operation.takesScalar ? [undefined, 'right', 'left'] : [undefined],
  };
}

function makesSense({ op, dtype, data, form, layout, scalar }) {
  const { eps, narrow, kind } = dtypes[dtype];
  const hasTypedArray = dtype === 'float16' || (!narrow && ['integer', 'float'].includes(kind));
  if (form === 'typed arrays' && !(hasTypedArray && ['contiguous', 'odd offset'].includes(layout)))
    return false;
  if (scalar && (kind === 'bool' || kind === 'complex' || (form === 'method' && scalar === 'left')))
    return false;
  return eps > 0 || ['normal', 'sorted', operations[op].data?.[0]].includes(data);
}

/** The default is a seeded sample of what `wide` runs in full. */
export function sweepSuite({ wide, seed }) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const ops = Object.keys(operations).filter((op) => operations[op].family !== 'jobs');

  function chanceOf(spec) {
    if (wide || spec.size === 768) return 1;
    if (spec.size > baseSize) return spec.size === 2 ** 24 ? 0.05 : 0.25;
    return isNarrow(spec) ? 0.2 : 0.04;
  }

  const varied = ops.flatMap((op) => {
    const base = complete({ op, size: baseSize });
    const variants = Object.entries(axesOf(operations[op], wide)).flatMap(([axis, values]) =>
      values
        .map((value) => ({ ...base, [axis]: value }))
        .filter((spec) => spec[axis] !== base[axis]),
    );
    return [base, ...variants.filter((spec) => random() < chanceOf(spec))];
  });

  const combined = Array.from({ length: wide ? 2000 : 120 }, () => {
    const op = pick(ops);
    const axes = axesOf(operations[op], wide);
    const narrow = axes.dtype.filter((dtype) => narrowFloats.includes(dtype));
    if (narrow.length && random() < 0.75) axes.dtype = narrow;
    // The largest sizes would take nearly all of the time.
    axes.size = axes.size.filter((size) => size <= (wide ? 2 ** 20 : baseSize));
    return {
      op,
      ...Object.fromEntries(Object.entries(axes).map(([axis, values]) => [axis, pick(values)])),
    };
  });

  const rank = ({ dtype }) => Object.keys(dtypes).indexOf(dtype);
  const tenfoldSizes = wide ? [768, baseSize, 2 ** 20] : [baseSize];
  return [...varied, ...combined]
    .filter(makesSense)
    .sort((a, b) => rank(a) - rank(b))
    .map((spec) => ({
      ...spec,
      group: isNarrow(spec) ? 'narrow' : 'other',
      tenfold: tenfoldSizes.includes(spec.size),
    }));
}
