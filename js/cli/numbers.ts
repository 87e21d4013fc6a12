// How the command writes numbers.

export function count(amount: number, noun?: string): string {
  const digits = amount.toLocaleString('en-US');
  return noun ? `${digits} ${noun}${amount === 1 ? '' : 's'}` : digits;
}

export function fileSize(bytes: number): string {
  const units = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];
  const power = Math.min(Math.floor(Math.log2(Math.abs(bytes) || 1) / 10), units.length - 1);
  return `${(bytes / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${units[power]}`;
}

export function exact(value: number | bigint): string {
  return Object.is(value, -0) ? '-0' : String(value);
}

export function rounded(value: number, digits: number): string {
  const short = Number(value.toPrecision(digits));
  // Rounding the largest float64 up would make it infinite.
  if (!Number.isFinite(short)) return exact(value);
  // Written out, a large value would end in zeros that it does not have.
  const isPlain = short === 0 || (Math.abs(short) >= 1e-3 && Math.abs(short) < 10 ** digits);
  return isPlain ? exact(short) : short.toExponential();
}

export function shapeText(shape: readonly number[]): string {
  return `[${shape.join(', ')}]`;
}
