/** An argument as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === 'string') return `'${value.length > 40 ? `${value.slice(0, 40)}…` : value}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  return `${/^[AEIO]/.test(kind) ? 'an' : 'a'} ${kind}`;
}

/** The TypeError for an argument of the wrong kind. */
export function wrongKind(caller: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${caller}: expected ${expected}, but got ${show(value)}`);
}
