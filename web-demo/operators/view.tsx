import './operators.css';
import { dtypes } from 'demifloat';
import { choice, input, setInputs } from '../common/address.ts';
import { attempt } from '../common/attempt.ts';
import { Presets, Problem, Select, verbatim } from '../common/controls.tsx';
import { showShape } from '../common/show.ts';
import { evaluate, locate, readOperand } from './evaluate.ts';
import { defaultPreset, type Name, names, type Preset, presets } from './presets.ts';
import { Result, Snippet } from './result.tsx';

const operandKeys = names.flatMap((name) => [name, `${name}.dtype`]);

function operandInputs(name: Name, preset: Preset) {
  const text = input(name) ?? preset[name][0];
  const dtype = choice(`${name}.dtype`, dtypes) ?? preset[name][1];
  return { text, dtype, ...attempt(() => readOperand(text, dtype)) };
}

function OperandEditor({ name, preset }: { name: Name; preset: Preset }) {
  const { text, dtype, value, error } = operandInputs(name, preset);
  return (
    <div class="operand">
      <b aria-hidden="true">{name}</b>
      <label class="field">
        <span>
          Values of {name}
          {value && <small aria-hidden="true">shape {showShape(value.tensor.shape)}</small>}
        </span>
        <input
          {...verbatim}
          value={text}
          aria-invalid={error !== undefined}
          onInput={(event) => setInputs({ [name]: event.currentTarget.value })}
        />
      </label>
      <Select
        label={`Dtype of ${name}`}
        options={dtypes}
        value={dtype}
        onChange={(chosen) => setInputs({ [`${name}.dtype`]: chosen })}
      />
      {error && <Problem>{error.message}</Problem>}
    </div>
  );
}

function ExpressionProblem({ error, expression }: { error: Error; expression: string }) {
  const { message, position } = locate(error, expression);
  return (
    <Problem>
      <p>{message}</p>
      {position !== undefined && (
        <pre class="marked">
          {expression.slice(0, position)}
          <mark>{expression[position] ?? ' '}</mark>
          {expression.slice(position + 1)}
        </pre>
      )}
    </Problem>
  );
}

export function OperatorsView() {
  const presetName = choice('preset', Object.keys(presets)) ?? defaultPreset.name;
  const preset = presets[presetName] ?? defaultPreset;
  const expression = input('expr') ?? preset.expression;
  const { value, error } = attempt(() =>
    evaluate(expression, (name) => {
      const operand = operandInputs(name, preset).value;
      if (!operand) throw new Error(`Correct the values of ${name} first.`);
      return operand;
    }),
  );
  const cleared = Object.fromEntries(['expr', ...operandKeys].map((key) => [key, undefined]));
  const hasOwnOperands = operandKeys.some((key) => input(key) !== undefined);
  const isEdited = hasOwnOperands || expression !== preset.expression;

  return (
    <>
      <Presets
        label="Presets"
        options={Object.keys(presets)}
        value={isEdited ? undefined : presetName}
        onChange={(chosen) => setInputs({ ...cleared, preset: chosen })}
      />
      <div class="split operators">
        <div class="card">
          {names.map((name) => (
            <OperandEditor key={name} name={name} preset={preset} />
          ))}
          <label class="field">
            <span>Expression</span>
            <input
              {...verbatim}
              class="prominent"
              value={expression}
              aria-invalid={error !== undefined}
              onInput={(event) => setInputs({ expr: event.currentTarget.value })}
            />
          </label>
          {error && <ExpressionProblem error={error} expression={expression} />}
          {!hasOwnOperands && <p class="lesson">{preset.lesson}</p>}
          <p class="note">
            Use <code>{'+ - * / % & | ^ ~ < <= > >= == !='}</code>, brackets, numbers, and functions
            such as <code>sqrt exp tanh abs pow clip where</code>.
          </p>
        </div>
        {value && (
          <div class="stack">
            <Result result={value.result} />
            <Snippet code={value.code} />
          </div>
        )}
      </div>
    </>
  );
}
