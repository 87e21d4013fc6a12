// Numbers as text. The locale is fixed, because the page's own input takes a decimal point.
import type { Scalar } from 'demifloat';

export function showValue(value: Scalar): string {
  if (typeof value !== 'object') return Object.is(value, -0) ? '-0' : String(value);
  const imaginary = showValue(value.im);
  return `${showValue(value.re)}${imaginary.startsWith('-') ? '' : '+'}${imaginary}i`;
}

/** Every decimal digit of a narrow float, of which there are at most 96. */
export function showExact(value: number): string {
  if (value === 0) return showValue(value);
  return value.toPrecision(100).replace(/\.?0*(e|$)/, '$1');
}

export function showRounded(value: number, digits = 3): string {
  if (value === 0 || !Number.isFinite(value)) return showValue(value);
  const rounded = Number(value.toPrecision(digits));
  const isPlain = Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e7;
  return isPlain ? String(rounded) : rounded.toExponential().replace('+', '');
}

export const showPercent = (fraction: number) => `${showRounded(fraction * 100, 2)}%`;

export const showCount = (count: number) => count.toLocaleString('en');

export const showCounted = (count: number, noun: string) =>
  `${showCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export const showShape = (shape: readonly number[]) => `[${shape.join(', ')}]`;

export function showBytes(bytes: number): string {
  const power = bytes < 1024 ? 0 : Math.floor(Math.log2(bytes) / 10);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

/** A user's text, cut to fit in a message. */
export const quote = (text: string) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
