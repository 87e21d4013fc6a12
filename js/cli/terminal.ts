// Everything that the command prints goes through here, so that no control character does.

/** Controls, line breaks, and the invisible characters that reorder or hide text. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}]/gu;
/** One very long name should not widen every row. */
const WIDEST_COLUMN = 80;

/** Escapes as JSON does, which keeps a line of JSON valid and its meaning the same. */
function printable(text: string): string {
  const escapeUnit = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(UNPRINTABLE, (char) => char.split('').map(escapeUnit).join(''));
}

/** A line to print; an alert stands out where the terminal has colours. */
export type Line = string | { alert: string };

export function print(lines: Line[]): void {
  const [on, off] = process.stdout.hasColors?.() ? ['\x1b[1;33m', '\x1b[0m'] : ['', ''];
  const text = lines.map((line) =>
    typeof line === 'string' ? `${printable(line)}\n` : `${on}${printable(line.alert)}${off}\n`,
  );
  process.stdout.write(text.join(''));
}

export function complain(message: string): void {
  process.stderr.write(`demifloat: ${printable(message)}\n`);
}

export function warn(message: string): void {
  complain(`warning: ${message}`);
}

/** Numbers that JSON lacks, or that its readers would round, are written as strings. */
export function printJson(value: unknown): void {
  const exact = (_name: string, item: unknown) => {
    if (typeof item === 'bigint')
      return Number.isSafeInteger(Number(item)) ? Number(item) : `${item}`;
    return typeof item === 'number' && !Number.isFinite(item) ? `${item}` : item;
  };
  print(JSON.stringify(value, exact, 2).split('\n'));
}

/** Lines with aligned columns, under a heading. A heading that starts with '>' aligns right. */
export function table(headings: string[], rows: string[][]): string[] {
  const cells = [headings.map((heading) => heading.replace(/^>/, '')), ...rows].map((row) =>
    row.map(printable),
  );
  const pads = headings.map((heading, column) => {
    const longest = cells.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0);
    const width = Math.min(longest, WIDEST_COLUMN);
    return (cell: string) => (heading[0] === '>' ? cell.padStart(width) : cell.padEnd(width));
  });
  return cells.map((row) =>
    row
      .map((cell, column) => pads[column](cell))
      .join('  ')
      .trimEnd(),
  );
}
