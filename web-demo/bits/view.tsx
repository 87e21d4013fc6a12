import './bits.css';
import { finfo, fromBits, type NarrowDType } from 'demifloat';
import { choice, input, setInputs } from '../common/address.ts';
import { attempt } from '../common/attempt.ts';
import { Presets, Problem, Select, verbatim } from '../common/controls.tsx';
import { formats } from '../common/formats.ts';
import { readNumber } from '../common/literals.ts';
import { quote } from '../common/show.ts';
import { BitsCard } from './card.tsx';
import { PrecisionPlot } from './precision.tsx';

const examples = ['0.1', '3.14159', '2049', '65504', '65520', '1e-7', '-0', 'NaN', '0x3C01'];

function readEntry(text: string, format: NarrowDType): { number: number; pattern?: number } {
  if (/^0x[\da-f]+$/i.test(text)) {
    const pattern = Number(text);
    const { bits } = finfo(format);
    if (pattern >= 2 ** bits) {
      throw new RangeError(`${quote(text)} does not fit in the ${bits} bits of ${format}.`);
    }
    return { number: fromBits(pattern, format), pattern };
  }
  const number = readNumber(text);
  if (number !== undefined) return { number };
  const fix = text.includes(',')
    ? 'Use a point for decimals, and no thousands separator.'
    : 'Type a number like 0.1 or 6e-8, or a pattern like 0x3C00.';
  throw new SyntaxError(text ? `${quote(text)} is not a number. ${fix}` : fix);
}

export function BitsView() {
  const text = input('x') ?? '0.1';
  const patternFormat = choice('as', formats) ?? 'float16';
  const { value: entry, error } = attempt(() => readEntry(text.trim(), patternFormat));
  const enter = (x: string) => setInputs({ x });

  return (
    <>
      <div class="toolbar">
        <label class="field entry">
          <span>Number or hex pattern</span>
          <input
            {...verbatim}
            class="prominent"
            value={text}
            aria-invalid={error !== undefined}
            onInput={(event) => enter(event.currentTarget.value)}
          />
        </label>
        <Select
          label="Read hex as"
          options={formats}
          value={patternFormat}
          onChange={(as) => setInputs({ as })}
        />
        <Presets
          label="Try"
          options={examples}
          value={text}
          onChange={(x) => setInputs({ x, as: undefined })}
        />
      </div>
      {error && <Problem>{error.message}</Problem>}
      {entry && (
        <div class="bits-cards">
          {formats.map((format) => (
            <BitsCard
              key={format}
              format={format}
              number={entry.number}
              pattern={format === patternFormat ? entry.pattern : undefined}
            />
          ))}
        </div>
      )}
      <PrecisionPlot number={entry?.number ?? Number.NaN} />
    </>
  );
}
