import { finfo, itemSize, type NarrowDType } from 'demifloat';
import type { FileFormat } from 'demifloat/io';
import { useEffect } from 'preact/hooks';
import { Facts, FormatCard, Problem, ProgressBar } from '../common/controls.tsx';
import { formats } from '../common/formats.ts';
import { useJob } from '../common/job.ts';
import { showBytes, showCount, showPercent, showRounded } from '../common/show.ts';
import type { Source } from './files.ts';
import { Histogram } from './histogram.tsx';
import type { Survey } from './survey.ts';

/** The worst that a format does to the values, in a few words. */
export function verdict({ reports }: Survey, format: NarrowDType) {
  const { overflowed, infinite, flushedToZero, subnormal, maxAbsError, maxRelError } =
    reports[format];
  if (overflowed > 0) return { look: 'bad', text: `${showCount(overflowed)} too large` };
  if (infinite > 0 && format === 'float8_e4m3fn') return { look: 'bad', text: 'Infinity lost' };
  if (flushedToZero > 0) return { look: 'warn', text: `${showCount(flushedToZero)} lost to zero` };
  // Only a subnormal result can be off by more than half the spacing at 1.
  if (maxRelError > finfo(format).eps / 2)
    return { look: 'warn', text: `${showCount(subnormal)} subnormal` };
  return { look: 'good', text: maxAbsError > 0 ? `Within ${showPercent(maxRelError)}` : 'Exact' };
}

function Losses({ survey, format }: { survey: Survey; format: NarrowDType }) {
  const report = survey.reports[format];
  const { look, text } = verdict(survey, format);
  const saved = survey.bytes - survey.count * itemSize(format);
  return (
    <>
      <p class={`outcome ${look}`}>{text}</p>
      <Facts
        facts={{
          Overflowed: showCount(report.overflowed),
          'Flushed to zero': showCount(report.flushedToZero),
          Subnormal: showCount(report.subnormal),
          NaN: showCount(report.nan),
          'Largest error': showRounded(report.maxAbsError),
          'Largest relative': showPercent(report.maxRelError),
          'RMS error': showRounded(report.rmsError),
          [saved < 0 ? 'Grows by' : 'Saves']: showBytes(Math.abs(saved)),
        }}
      />
    </>
  );
}

interface DownloadProps {
  /** All that a download holds, of which the report may show one tensor. */
  whole: Survey;
  source: () => Source;
  container?: FileFormat;
}

function Download({ whole, source, container, format }: DownloadProps & { format: NarrowDType }) {
  const job = useJob<File>();
  const saturate = whole.reports[format].overflowed > 0;
  useEffect(() => {
    if (!job.value) return;
    const href = URL.createObjectURL(job.value);
    Object.assign(document.createElement('a'), { href, download: job.value.name }).click();
    return () => URL.revokeObjectURL(href);
  }, [job.value]);

  const start = () =>
    job.start((jobs, onProgress) =>
      jobs.convert(source(), format, { saturate, container }, onProgress),
    );

  return (
    <>
      <button type="button" class="button" onClick={start}>
        Download{saturate && `, clamped to ±${showRounded(finfo(format).max, 5)}`}
      </button>
      {job.progress && <ProgressBar progress={job.progress} onCancel={job.cancel} />}
      {job.error && <Problem>{job.error.message}</Problem>}
    </>
  );
}

export function Report(props: DownloadProps & { survey: Survey; subject: string }) {
  const { survey, subject, ...download } = props;
  return (
    <>
      <section class="card magnitudes">
        <header>
          <div>
            <h2>{subject}</h2>
            <p>
              Magnitudes against each format’s range. Values lose digits on a band’s faint part,
              become zero to its left, and overflow to the band’s right.
            </p>
          </div>
        </header>
        <Histogram binades={survey.binades} />
      </section>
      <div class="four-up">
        {formats.map((format) => (
          <FormatCard
            key={format}
            format={format}
            aside={showBytes(survey.count * itemSize(format))}
          >
            <Losses survey={survey} format={format} />
            <Download {...download} format={format} />
          </FormatCard>
        ))}
      </div>
    </>
  );
}
