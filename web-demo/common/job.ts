import { proxy, type Remote, wrap } from 'comlink';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Jobs } from '../worker.ts';

export interface Progress {
  fraction: number;
  label: string;
}
export type OnProgress = (progress: Progress) => void;

interface JobState<T> {
  progress?: Progress;
  value?: T;
  error?: Error;
}

/** Runs one job at a time, each in its own worker: ending that cancels it and frees its memory. */
export function useJob<T>() {
  const [state, setState] = useState<JobState<T>>({});
  const running = useRef<Worker | null>(null);

  function finish(outcome: JobState<T>) {
    running.current?.terminate();
    running.current = null;
    setState(outcome);
  }

  function start(job: (jobs: Remote<Jobs>, onProgress: OnProgress) => Promise<T>) {
    finish({ progress: { fraction: 0, label: 'Starting' } });
    const worker = new Worker(new URL('../worker.ts', import.meta.url), { type: 'module' });
    running.current = worker;
    // Progress comes on a port of its own, so it can arrive after the end.
    const whileCurrent =
      <Event>(handle: (event: Event) => void) =>
      (event: Event) => {
        if (running.current === worker) handle(event);
      };
    worker.onerror = whileCurrent(() =>
      finish({ error: new Error('The background worker failed. Reload the page and try again.') }),
    );
    job(
      wrap<Jobs>(worker),
      proxy(whileCurrent((progress: Progress) => setState({ progress }))),
    ).then(
      whileCurrent((value) => finish({ value })),
      whileCurrent((error) => finish({ error })),
    );
  }

  useEffect(() => () => running.current?.terminate(), []);
  return { ...state, start, cancel: () => finish({}) };
}
