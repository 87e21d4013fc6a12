import type { DType, NarrowDType } from 'demifloat';

export const formats = [
  'float16',
  'bfloat16',
  'float8_e4m3fn',
  'float8_e5m2',
] as const satisfies NarrowDType[];

export const colorOf = (format: NarrowDType) => `var(--${format})`;

/** Tints an element and its children in a format's colour. */
export const tint = (format: NarrowDType) => ({ '--tint': colorOf(format) });

export function perFormat<T>(make: (format: NarrowDType) => T): Record<NarrowDType, T> {
  const entries = formats.map((format) => [format, make(format)]);
  return Object.fromEntries(entries);
}

export function kindOf(dtype: DType) {
  if (dtype === 'bool') return 'bool';
  if (dtype.startsWith('uint')) return 'unsigned';
  if (dtype.startsWith('int')) return 'signed';
  return dtype.startsWith('complex') ? 'complex' : 'float';
}
