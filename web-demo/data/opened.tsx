import type { NarrowDType } from 'demifloat';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Presets, Problem, ProgressBar, Scroller } from '../common/controls.tsx';
import { formats, tint } from '../common/formats.ts';
import { useJob } from '../common/job.ts';
import { showBytes, showCounted, showShape } from '../common/show.ts';
import type { FileSurvey, TensorSurvey } from './files.ts';
import { Report, verdict } from './report.tsx';

/** Rows added at a time: a checkpoint can hold more tensors than a page can lay out smoothly. */
const pageLength = 200;

interface TableProps {
  tensors: TensorSurvey[];
  chosen: TensorSurvey | undefined;
  onChoose: (tensor: TensorSurvey | undefined) => void;
}

function TensorRow({
  tensor,
  chosen,
  onChoose,
}: Omit<TableProps, 'tensors'> & { tensor: TensorSurvey }) {
  const { name, dtype, shape, survey } = tensor;
  const toggle = () => onChoose(tensor === chosen ? undefined : tensor);
  return (
    <tr>
      <th scope="row">
        {survey ? (
          <button type="button" aria-pressed={tensor === chosen} onClick={toggle}>
            {name || '(unnamed)'}
          </button>
        ) : (
          name
        )}
      </th>
      <td>{dtype}</td>
      <td>{showShape(shape)}</td>
      {formats.map((format) => {
        const { look, text } = survey ? verdict(survey, format) : { look: 'note', text: 'Kept' };
        return (
          <td key={format} class={look}>
            {text}
          </td>
        );
      })}
    </tr>
  );
}

function TensorTable({ tensors, ...choice }: TableProps) {
  const [shown, setShown] = useState(pageLength);
  return (
    <section class="card tensors">
      <header>
        <h2>{showCounted(tensors.length, 'tensor')}</h2>
        <p>Choose one to see its report above. A download always holds them all.</p>
      </header>
      <Scroller label="Tensors">
        <table class="ruled">
          <thead>
            <tr>
              <th>Name</th>
              <th>Dtype</th>
              <th>Shape</th>
              {formats.map((format) => (
                <th key={format} class="swatched" style={tint(format)}>
                  {format}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {tensors.slice(0, shown).map((tensor) => (
              <TensorRow key={tensor.name} tensor={tensor} {...choice} />
            ))}
          </tbody>
        </table>
      </Scroller>
      {shown < tensors.length && (
        <button type="button" class="button" onClick={() => setShown(2 * shown)}>
          Show more tensors
        </button>
      )}
    </section>
  );
}

export function Opened(props: { file: File; picker: ComponentChildren; onClose: () => void }) {
  const { file, picker, onClose } = props;
  const [opaque, setOpaque] = useState<NarrowDType>();
  const [chosen, setChosen] = useState<TensorSurvey>();
  const job = useJob<FileSurvey>();
  useEffect(() => {
    setChosen(undefined);
    job.start((jobs, onProgress) => jobs.surveyFile({ file, opaque }, onProgress));
  }, [file, opaque]);
  const result = job.value?.needsDtype === false ? job.value : undefined;

  return (
    <div class="data">
      <div class="card">
        <header>
          <div>
            <h2>{file.name}</h2>
            <p>{showBytes(file.size)}</p>
          </div>
          <button type="button" class="button" onClick={onClose}>
            Close file
          </button>
        </header>
        {job.progress && <ProgressBar progress={job.progress} onCancel={onClose} />}
        {job.error && <Problem>{job.error.message}</Problem>}
        {result?.total.count === 0 && (
          <Problem>This file holds no float values to convert.</Problem>
        )}
        {(job.value?.needsDtype || opaque) && (
          <Presets
            label="This file does not name its dtype. Which is it?"
            options={formats.filter((format) => format !== 'float16')}
            value={opaque}
            onChange={(format) => setOpaque(format as NarrowDType)}
          />
        )}
        {picker}
      </div>
      {result && result.total.count > 0 && (
        <Report
          subject={chosen?.name ?? `All ${showCounted(result.total.count, 'float value')}`}
          survey={chosen?.survey ?? result.total}
          whole={result.total}
          source={() => ({ file, opaque })}
        />
      )}
      {result && <TensorTable tensors={result.tensors} chosen={chosen} onChoose={setChosen} />}
    </div>
  );
}
