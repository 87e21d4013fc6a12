import { setImmediate } from 'node:timers/promises';
import { fileSize } from './numbers.ts';

const REDRAW_MILLISECONDS = 100;
const WIDEST_BAR = 40;

let drawnAt: number | undefined;

/** Draws a bar on a terminal, and gives Ctrl-C its turn during work that never waits. */
export async function showProgress(done: number, total: number): Promise<void> {
  const { stderr } = process;
  const now = performance.now();
  const due = drawnAt === undefined || now - drawnAt >= REDRAW_MILLISECONDS;
  if (due && stderr.isTTY && process.env.TERM !== 'dumb') {
    drawnAt = now;
    const label = `${Math.floor((100 * done) / total)}% of ${fileSize(total)}`.padStart(18);
    // A line that wrapped could not be redrawn.
    const columns = (stderr.columns || 80) - 1;
    const width = Math.max(0, Math.min(WIDEST_BAR, columns - label.length - 3));
    const bar = '#'.repeat(Math.round((width * done) / total)).padEnd(width, '-');
    stderr.write(`\r${`[${bar}] ${label}`.slice(0, columns)}`);
  }
  await setImmediate();
}

export function clearProgress(): void {
  if (drawnAt === undefined) return;
  drawnAt = undefined;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
}
