import type { DType } from 'demifloat';

export const names = ['a', 'b', 'c'] as const;
export type Name = (typeof names)[number];

export type Preset = Record<Name, [values: string, dtype: DType]> & {
  expression: string;
  lesson: string;
};

const broadcasting: Preset = {
  expression: 'a * b + c',
  a: ['[[1], [2], [3]]', 'float16'],
  b: ['[10, 20, 30, 40]', 'uint8'],
  c: ['0.5', 'float16'],
  lesson: 'A column of 3 and a row of 4 stretch to meet. Every uint8 is exact in float16.',
};

export const defaultPreset = { name: 'Broadcasting', ...broadcasting };

export const presets: Record<string, Preset> = {
  [defaultPreset.name]: broadcasting,
  Overflow: {
    expression: 'a * a',
    a: ['[100, 255, 256, 300]', 'float16'],
    b: ['[100, 255, 256, 300]', 'bfloat16'],
    c: ['60000', 'float16'],
    lesson:
      'float16 ends at 65504. Try b * b for more range and fewer digits, or a * a - c: only the last step is rounded.',
  },
  'Sign of %': {
    expression: 'a % b',
    a: ['[-7, -1, 1, 7]', 'float16'],
    b: ['[[3], [-3]]', 'float16'],
    c: ['0', 'float16'],
    lesson: 'The remainder takes the divisor’s sign, as in Python. JavaScript gives -1 for -7 % 3.',
  },
  'Lost digits': {
    expression: 'a + c',
    a: ['[2046, 2047, 2048, 2050]', 'float16'],
    b: ['[254, 255, 256, 258]', 'bfloat16'],
    c: ['1', 'uint8'],
    lesson: 'Past 2048, float16 counts in twos, and ties go to the even mantissa. Try b + c too.',
  },
  'Integers wrap': {
    expression: 'a * 2',
    a: ['[50, 63, 64, 100]', 'int8'],
    b: ['2', 'int16'],
    c: ['2', 'float16'],
    lesson: 'A plain 2 does not widen int8, so the product wraps. Try a * b and a * c.',
  },
  Masks: {
    expression: 'where(a > 0, a, a * c)',
    a: ['[[-2, -1, 0], [1, 2, 3]]', 'bfloat16'],
    b: ['[true, false, true]', 'bool'],
    c: ['0.125', 'bfloat16'],
    lesson: 'Comparisons give bool tensors, and any elementwise function can be called by name.',
  },
};
