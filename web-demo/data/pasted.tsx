import { tensor } from 'demifloat';
import { type FileFormat, writeNpy } from 'demifloat/io';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { choice, input, longestLinkedInput, setInputs } from '../common/address.ts';
import { attempt } from '../common/attempt.ts';
import { Presets, Problem, Segmented, verbatim } from '../common/controls.tsx';
import { showBytes, showCounted, showShape, showValue } from '../common/show.ts';
import { parseNumbers, type Reading } from './parse.ts';
import { Report } from './report.tsx';
import { sampleNames, samples } from './samples.ts';
import { survey } from './survey.ts';

const containers = ['npy', 'npz', 'safetensors'] satisfies FileFormat[];
const previewLength = 4;

function preview({ values }: Reading): string {
  const flat = [values].flat(Infinity as 1) as number[];
  const shown = flat.slice(0, previewLength).map(showValue).join('  ');
  return `${showCounted(flat.length, 'number')}: ${shown}${flat.length > previewLength ? '  …' : ''}`;
}

function ReadingChoice({ readings, chosen }: { readings: Reading[]; chosen?: Reading }) {
  return (
    <fieldset class="readings">
      <legend>This text is ambiguous. How should it be read?</legend>
      {readings.map((reading) => (
        <label key={reading.id}>
          <input
            type="radio"
            name="reading"
            checked={reading === chosen}
            onChange={() => setInputs({ reading: reading.id })}
          />
          {reading.notation}
          <code>{preview(reading)}</code>
        </label>
      ))}
    </fieldset>
  );
}

function analyse(reading: Reading) {
  const values = tensor(reading.values, 'float64');
  return { values, survey: survey(values) };
}

export function Pasted({ picker }: { picker: ComponentChildren }) {
  const typed = input('text');
  const sampleName = choice('sample', sampleNames) ?? 'Model weights';
  const text = typed ?? samples[sampleName];
  const container = choice('save', containers) ?? 'npy';

  const parsed = useMemo(() => attempt(() => (text.trim() ? parseNumbers(text) : [])), [text]);
  const readings = parsed.value ?? [];
  const reading =
    readings.length > 1 ? readings.find(({ id }) => id === input('reading')) : readings[0];
  const analysis = useMemo(() => reading && attempt(() => analyse(reading)), [reading]);
  const error = parsed.error ?? analysis?.error;
  const data = analysis?.value;

  return (
    <div class="data">
      <div class="card">
        <Presets
          label="Samples"
          options={sampleNames}
          value={typed === undefined ? sampleName : undefined}
          onChange={(sample) => setInputs({ sample, text: undefined, reading: undefined })}
        />
        <label class="field">
          <span>Numbers</span>
          <textarea
            {...verbatim}
            rows={6}
            value={text}
            placeholder="Separated by commas, semicolons, spaces or lines, or a JSON array"
            aria-invalid={error !== undefined}
            onInput={(event) => setInputs({ text: event.currentTarget.value, reading: undefined })}
          />
        </label>
        {error && <Problem>{error.message}</Problem>}
        {readings.length > 1 && <ReadingChoice readings={readings} chosen={reading} />}
        {reading && data && (
          <p class="note" role="status">
            Read {preview(reading)}
            {reading.skipped.map((what) => `\nSkipped ${what}`)}
            {(typed?.length ?? 0) > longestLinkedInput && '\nToo long to be kept in the link'}
          </p>
        )}
        {picker}
      </div>
      {data && (
        <>
          <Report
            subject={`Shape ${showShape(data.values.shape)}, ${showBytes(data.survey.bytes)} as float64`}
            survey={data.survey}
            whole={data.survey}
            source={() => ({ file: new File([writeNpy(data.values)], 'numbers.npy') })}
            container={container}
          />
          <Segmented
            label="Download as"
            options={containers}
            caption={(option) => `.${option}`}
            value={container}
            onChange={(save) => setInputs({ save })}
          />
        </>
      )}
    </div>
  );
}
