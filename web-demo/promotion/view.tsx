import './promotion.css';
import { type Casting, canCast, type DType, dtypes, resultType } from 'demifloat';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { choice, setInputs } from '../common/address.ts';
import { focusNeighbour, onArrows } from '../common/arrows.ts';
import { Segmented, Select } from '../common/controls.tsx';
import { kindOf } from '../common/formats.ts';
import { CastReason, modes, ResultReason } from './reason.tsx';

const questions = ['result', 'cast'] as const;

const abbreviate = (dtype: DType) =>
  dtype.replace(/float8_|fn$/g, '').replace(/(bf|[uifc])[a-z]+(?=\d\d*$)/, '$1');

function resultCell(from: DType, to: DType) {
  const result = resultType(from, to);
  const isWider = result !== from && result !== to;
  const look = `${kindOf(result)} ${isWider ? 'wider' : ''}`;
  const text = abbreviate(result);
  return { text, look, label: `${from} with ${to}: ${result}, ${text}` };
}

function castCell(from: DType, to: DType, mode: Casting) {
  if (!canCast(from, to, mode)) return { text: '·', look: '', label: `${from} to ${to}: refused` };
  const label = `${from} to ${to}: allowed`;
  return canCast(from, to, 'safe')
    ? { text: '✓', look: 'safe', label }
    : { text: '≈', look: 'lossy', label };
}

function Grid(props: { from: DType; to: DType; mode: Casting | undefined }) {
  const body = useRef<HTMLTableSectionElement>(null);
  const move = onArrows((right, down) => focusNeighbour(body.current, dtypes.length, right, down));
  // On a narrow screen the chosen column may start outside the visible part.
  useLayoutEffect(() => {
    const chosen = body.current?.querySelector('[aria-pressed="true"]')?.parentElement;
    const scroller = chosen?.closest('.scroller');
    if (!chosen || !scroller || chosen.contains(document.activeElement)) return;
    scroller.scrollLeft = chosen.offsetLeft - scroller.clientWidth / 2;
  }, [props.to]);

  function cell(from: DType, to: DType) {
    const { text, look, label } = props.mode
      ? castCell(from, to, props.mode)
      : resultCell(from, to);
    const isChosen = from === props.from && to === props.to;
    const choose = () => setInputs({ from, to });
    return (
      <td key={to}>
        <button
          type="button"
          class={look}
          aria-label={label}
          aria-pressed={isChosen}
          tabIndex={isChosen ? 0 : -1}
          onClick={choose}
          onFocus={choose}
          onKeyDown={move}
        >
          {text}
        </button>
      </td>
    );
  }

  return (
    <table class="dtype-grid" aria-label={props.mode ? 'Allowed casts' : 'Result types'}>
      <thead>
        <tr>
          <td />
          {dtypes.map((to) => (
            <th key={to} scope="col" title={to} class={to === props.to ? 'chosen' : ''}>
              {abbreviate(to)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody ref={body}>
        {dtypes.map((from) => (
          <tr key={from}>
            <th scope="row" class={from === props.from ? 'chosen' : ''}>
              <span class="full">{from}</span>
              <span class="short">{abbreviate(from)}</span>
            </th>
            {dtypes.map((to) => cell(from, to))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function PromotionView() {
  const question = choice('grid', questions) ?? 'result';
  const mode = question === 'cast' ? (choice('mode', modes) ?? 'safe') : undefined;
  const from = choice('from', dtypes) ?? 'float16';
  const to = choice('to', dtypes) ?? 'int16';
  const picker = (name: string, label: string, value: DType) => (
    <Select
      label={label}
      options={dtypes}
      value={value}
      onChange={(dtype) => setInputs({ [name]: dtype })}
    />
  );

  return (
    <>
      <div class="toolbar">
        <Segmented
          label="Grid"
          options={questions}
          caption={(option) => (option === 'result' ? 'Result type' : 'Can cast')}
          value={question}
          onChange={(grid) => setInputs({ grid })}
        />
        {mode && (
          <Segmented
            label="Casting mode"
            options={modes}
            value={mode}
            onChange={(chosen) => setInputs({ mode: chosen })}
          />
        )}
      </div>
      <div class="split promotion">
        <div class="card">
          <div class="scroller">
            <Grid from={from} to={to} mode={mode} />
          </div>
          <p class="note">
            {mode
              ? 'From row to column: ✓ is safe, ≈ is allowed but can lose values, a dot is refused.'
              : 'A framed cell is neither operand’s dtype: both have to widen.'}{' '}
            Arrow keys move the choice.
          </p>
        </div>
        <section class="card reason" aria-label="Why">
          <div class="pair">
            {picker('from', mode ? 'From' : 'Row', from)}
            {picker('to', mode ? 'To' : 'Column', to)}
          </div>
          <div class="stack" aria-live="polite">
            {mode ? (
              <CastReason from={from} to={to} mode={mode} />
            ) : (
              <ResultReason from={from} to={to} />
            )}
          </div>
        </section>
      </div>
    </>
  );
}
