import {
  type Explanation,
  explain,
  finfo,
  type NarrowDType,
  format as shortest,
  toBits,
} from 'demifloat';
import { useRef, useState } from 'preact/hooks';
import { setInputs } from '../common/address.ts';
import { focusNeighbour, onArrows } from '../common/arrows.ts';
import { Facts, FormatCard } from '../common/controls.tsx';
import { showExact, showPercent, showRounded } from '../common/show.ts';

const hex = (bits: number, format: NarrowDType) =>
  `0x${bits
    .toString(16)
    .toUpperCase()
    .padStart(finfo(format).bits / 4, '0')}`;

const enterPattern = (bits: number, as: NarrowDType) => setInputs({ x: hex(bits, as), as });

function BitButtons({ format, bits }: { format: NarrowDType; bits: number }) {
  const { bits: width, exponentBits, mantissaBits } = finfo(format);
  const fields = [
    { name: 'sign', top: width - 1, length: 1 },
    { name: 'exponent', top: width - 2, length: exponentBits },
    { name: 'mantissa', top: mantissaBits - 1, length: mantissaBits },
  ];
  const row = useRef<HTMLDivElement>(null);
  const [tabStop, setTabStop] = useState(width - 1);

  return (
    <div
      ref={row}
      class="bit-row"
      role="toolbar"
      aria-label={`Bits of ${format}`}
      onKeyDown={onArrows((right) => focusNeighbour(row.current, width, right))}
    >
      {fields.map(({ name, top, length }) => (
        <div key={name} class="bit-field" style={{ '--length': length }}>
          {Array.from({ length }, (_, index) => top - index).map((place) => (
            <button
              key={place}
              type="button"
              aria-label={`Bit ${place}, ${name}: ${(bits >> place) & 1}`}
              aria-pressed={((bits >> place) & 1) === 1}
              tabIndex={place === tabStop ? 0 : -1}
              onFocus={() => setTabStop(place)}
              onClick={() => enterPattern(bits ^ (1 << place), format)}
            >
              {(bits >> place) & 1}
            </button>
          ))}
          <span>{name}</span>
        </div>
      ))}
    </div>
  );
}

function Derivation(props: { format: NarrowDType; number: number; stored: Explanation }) {
  const { kind, sign, exponent, mantissa } = props.stored;
  const { mantissaBits, smallestNormal, max } = finfo(props.format);
  if (kind === 'nan' || kind === 'infinite') {
    if (Number.isFinite(props.number)) return <>overflow: the largest is {showRounded(max, 5)}</>;
    if (kind === 'infinite') return <>exponent all ones, mantissa zero</>;
    return <>{Number.isNaN(props.number) ? 'not a number' : 'this format has no infinity'}</>;
  }
  if (kind === 'zero')
    return <>{props.number === 0 ? 'zero has a sign' : 'underflow: too small'}</>;
  return (
    <>
      {sign ? '−' : '+'}({kind === 'normal' ? 1 : 0} + {mantissa}/{2 ** mantissaBits}) × 2
      <sup>{Math.max(exponent, 1) - 1 + Math.log2(smallestNormal)}</sup>
    </>
  );
}

/** The stored value between its neighbours, to scale, with a pointer at the number typed. */
function NumberLine(props: { format: NarrowDType; number: number; stored: Explanation }) {
  const { format, number } = props;
  const { value, previous, next, ulp } = props.stored;
  const low = Number.isFinite(previous) ? previous : value - ulp;
  const high = Number.isFinite(next) ? next : value + ulp;
  const at = (point: number) => ({ left: `${(100 * (point - low)) / (high - low)}%` });
  const neighbour = (name: string, point: number) => (
    <button
      type="button"
      class="neighbour"
      onClick={() => enterPattern(toBits(point, format), format)}
    >
      <span>{name}</span> {showRounded(point, 6)}
    </button>
  );

  return (
    <div class="number-line">
      <div class="axis" aria-hidden="true">
        <i class="stored" style={at(value)} />
        <i class="typed" style={at(number)}>
          your number
        </i>
      </div>
      {neighbour('previous', previous)}
      {neighbour('next', next)}
    </div>
  );
}

export function BitsCard(props: { format: NarrowDType; number: number; pattern?: number }) {
  const { format, number } = props;
  const stored = explain(number, format);
  // A pattern is shown as given, since a NaN's payload does not survive as a JavaScript number.
  const bits = props.pattern ?? stored.bits;
  const exact = showExact(stored.value);
  const hasNeighbours = Number.isFinite(stored.value);
  const error = `${showRounded(stored.error)} (${showPercent(Math.abs(stored.error / number))})`;

  return (
    <FormatCard
      format={format}
      aside={
        <>
          {stored.kind} <code>{hex(bits, format)}</code>
        </>
      }
    >
      <BitButtons format={format} bits={bits} />
      <div class="stored-value">
        <output aria-label="Stored value" class={exact.length > 24 ? 'long' : ''}>
          {exact}
        </output>
        <p>
          <Derivation format={format} number={number} stored={stored} />
        </p>
      </div>
      {hasNeighbours && (
        <>
          <NumberLine format={format} number={number} stored={stored} />
          <Facts
            facts={{
              Error: stored.error === 0 ? 'none' : error,
              Spacing: showRounded(stored.ulp),
              'Prints as': shortest(stored.value, format),
            }}
          />
        </>
      )}
    </FormatCard>
  );
}
