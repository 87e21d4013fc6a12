import type { NarrowDType } from 'demifloat';
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { tint } from './formats.ts';
import type { Progress } from './job.ts';

interface ChoiceProps<T> {
  label: string;
  options: readonly T[];
  value: T;
  onChange: (value: T) => void;
}

export function Select<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </div>
  );
}

export function Segmented<T extends string>(
  props: ChoiceProps<T> & { caption?: (option: T) => string },
) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <div class="segmented">
        {props.options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              checked={option === props.value}
              onChange={() => props.onChange(option)}
            />
            {props.caption?.(option) ?? option}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Presets(props: Omit<ChoiceProps<string>, 'value'> & { value: string | undefined }) {
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <div class="chips">
        {props.options.map((option) => (
          <button
            key={option}
            type="button"
            aria-pressed={option === props.value}
            onClick={() => props.onChange(option)}
          >
            {option}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

/** For fields that take code or numbers, which a phone's keyboard must leave as typed. */
export const verbatim = { spellcheck: false, autocomplete: 'off', autocapitalize: 'off' } as const;

export function Problem({ children }: { children: ComponentChildren }) {
  return (
    <div class="problem" role="alert">
      {children}
    </div>
  );
}

export function ProgressBar({ progress, onCancel }: { progress: Progress; onCancel: () => void }) {
  return (
    <div class="progress">
      <label>
        <span>{progress.label}</span>
        <progress value={progress.fraction} />
      </label>
      <button type="button" class="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}

export function FormatCard(props: {
  format: NarrowDType;
  aside: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="card format" style={tint(props.format)} aria-label={props.format}>
      <header>
        <h2>{props.format}</h2>
        <span class="aside">{props.aside}</span>
      </header>
      {props.children}
    </section>
  );
}

export function Facts({ facts }: { facts: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(facts).map(([term, value]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what takes focus
    <section class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
