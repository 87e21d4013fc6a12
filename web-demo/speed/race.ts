// This runs in the worker.
import type { OnProgress } from '../common/job.ts';
import { type Answer, createHeats } from './heats.ts';

export interface Finish {
  name: string;
  /** Nanoseconds a value. */
  ours: number;
  native: number;
  isEqual: boolean;
}

const rounds = 6;
/** Browsers coarsen their clocks to as much as a millisecond. */
const shortestSampleMs = 20;

function millisecondsPerCall(work: () => unknown): number {
  const start = performance.now();
  for (let calls = 1; ; calls++) {
    work();
    const elapsed = performance.now() - start;
    if (elapsed >= shortestSampleMs) return elapsed / calls;
  }
}

function areEqual(a: Answer, b: Answer): boolean {
  if (typeof a === 'number' || typeof b === 'number') return Object.is(a, b);
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return a.length === b.length;
}

export function race(length: number, onProgress: OnProgress): Finish[] {
  const heats = createHeats(length);
  return heats.map(({ name, ours, native }, index) => {
    const best = { ours: Infinity, native: Infinity };
    // Taking turns spreads any other load on the machine over both sides.
    for (let round = 0; round < rounds; round++) {
      onProgress({ fraction: (index + round / rounds) / heats.length, label: `Timing ${name}` });
      best.ours = Math.min(best.ours, millisecondsPerCall(ours));
      best.native = Math.min(best.native, ...native.map(millisecondsPerCall));
    }
    const isEqual = native.every((work) => areEqual(ours(), work()));
    return {
      name,
      ours: (best.ours * 1e6) / length,
      native: (best.native * 1e6) / length,
      isEqual,
    };
  });
}
