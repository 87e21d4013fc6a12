import './speed.css';
import { useEffect } from 'preact/hooks';
import { choice, setInputs } from '../common/address.ts';
import { Problem, ProgressBar, Segmented } from '../common/controls.tsx';
import { useJob } from '../common/job.ts';
import { showCount } from '../common/show.ts';
import type { Finish } from './race.ts';

const lengths = ['4096', '65536', '1048576'] as const;

const showRatio = (ratio: number) =>
  ratio >= 1 ? `${ratio.toFixed(1)}× faster` : `${(1 / ratio).toFixed(1)}× slower`;

function Heat({ name, ours, native, isEqual }: Finish) {
  const bar = (side: string, label: string, time: number) => (
    <p class={`lane ${side}`}>
      <span>{label}</span>
      <i style={{ width: `${(100 * time) / Math.max(ours, native)}%` }} />
      <code>{time.toFixed(2)} ns</code>
    </p>
  );
  return (
    <li>
      <h3>{name}</h3>
      <div>
        {bar('ours', 'demifloat', ours)}
        {bar('native', 'native', native)}
      </div>
      <p class="ratio">
        <b>{showRatio(native / ours)}</b>
        <span class={isEqual ? 'good' : 'bad'}>{isEqual ? 'same results' : 'results differ'}</span>
      </p>
    </li>
  );
}

function Results({ finishes }: { finishes: Finish[] }) {
  const product = finishes.reduce((total, { ours, native }) => (total * native) / ours, 1);
  return (
    <section class="card" aria-label="Results">
      <header>
        <h2 class="headline">{showRatio(product ** (1 / finishes.length))} on average</h2>
        <p>Time for one value; a shorter bar is better. The average is the geometric mean.</p>
      </header>
      <ul class="heats">
        {finishes.map((finish) => (
          <Heat key={finish.name} {...finish} />
        ))}
      </ul>
    </section>
  );
}

function Race() {
  const length = choice('n', lengths) ?? '1048576';
  const job = useJob<Finish[]>();
  const start = () => job.start((jobs, onProgress) => jobs.race(Number(length), onProgress));
  useEffect(start, [length]);

  return (
    <>
      <div class="toolbar starting-line">
        <Segmented
          label="Values in each array"
          options={lengths}
          caption={(option) => showCount(Number(option))}
          value={length}
          onChange={(n) => setInputs({ n })}
        />
        <button type="button" class="button primary" onClick={start}>
          Race again
        </button>
      </div>
      {job.progress && (
        <div class="card">
          <ProgressBar progress={job.progress} onCancel={job.cancel} />
        </div>
      )}
      {job.error && <Problem>{job.error.message}</Problem>}
      {job.value && <Results finishes={job.value} />}
      <p class="note">
        Both sides run in a worker and write into arrays that already exist. They take turns, and
        each keeps its best time. Native is a plain loop over Float16Array, or its set() method
        where that is faster.
      </p>
    </>
  );
}

export function SpeedView() {
  if ('Float16Array' in globalThis) return <Race />;
  return <Problem>This browser has no native Float16Array to race against.</Problem>;
}
