import { hasNativeFloat16 } from '../data/dtypes.js';
import { operand, operandOf } from '../data/operands.js';
import { repeat } from './source.js';

/** A scalar function is timed in a loop over an array. */
function scalar(from, to, { ours, native, byCodec, petamoriken }) {
  return {
    family: 'scalar functions',
    dtypes: ['float16'],
    layouts: ['contiguous'],
    largest: 2 ** 16,
    takesOut: true,
    needsOut: true,
    task(spec) {
      const each = (body) => repeat('i', spec.size, body);
      const views = 'const [from, to] = [a, out].map((x) => new DataView(x.buffer));';
      const a = operandOf(spec, 'only', { dtype: from, subnormalIn: 'float16' });
      return {
        inputs: { a },
        result: operand(to, a.shape),
        demifloat: `{ ${each(ours)} return out; }`,
        typedArrays: true,
        asBits: true,
        loops: [hasNativeFloat16 ? views + each(native) : each(`out[i] = ${byCodec};`)],
        // The loops' own codec rounds twice.
        tolerance: hasNativeFloat16 ? 0 : 1e-3,
        petamoriken: [views + each(petamoriken)],
      };
    },
  };
}

export const scalars = {
  toBits: scalar('float64', 'float16', {
    ours: 'out[i] = toBits(a[i]);',
    byCodec: 'float16Encode(a[i])',
    native: 'to.setFloat16(2 * i, a[i], true);',
    petamoriken: 'setFloat16(to, 2 * i, a[i], true);',
  }),
  fromBits: scalar('float16', 'float64', {
    ours: 'out[i] = fromBits(a[i]);',
    byCodec: 'float16Values[a[i]]',
    native: 'out[i] = from.getFloat16(2 * i, true);',
    petamoriken: 'out[i] = getFloat16(from, 2 * i, true);',
  }),
  roundTo: scalar('float64', 'float64', {
    ours: 'out[i] = roundTo(a[i]);',
    byCodec: 'float16Values[float16Encode(a[i])]',
    native: 'out[i] = Math.f16round(a[i]);',
    petamoriken: 'out[i] = f16round(a[i]);',
  }),
};
