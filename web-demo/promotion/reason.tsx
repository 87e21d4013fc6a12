import { type Casting, canCast, type DType, resultType } from 'demifloat';
import { kindOf } from '../common/formats.ts';
import { findLoss } from './loss.ts';

export const modes = ['no', 'equiv', 'safe', 'same_kind', 'unsafe'] satisfies Casting[];

interface Pair {
  from: DType;
  to: DType;
}

function LossExample({ from, to }: Pair) {
  const loss = findLoss(from, to);
  if (!loss) return null;
  return (
    <figure class="loss">
      <figcaption>
        Casting {from} to {to}
      </figcaption>
      <code>{loss.before}</code> {loss.after ? 'becomes' : 'is refused with an error'}{' '}
      {loss.after && <code>{loss.after}</code>}
    </figure>
  );
}

const wideIntegerRule =
  'As in NumPy, 64-bit integers count as safe in float64 parts, although the largest get rounded.';

export function ResultReason({ from, to }: Pair) {
  const result = resultType(from, to);
  const other = result === from ? to : from;
  const rounded = [from, to].find((operand) => findLoss(operand, result));
  let reason = `Neither holds all of the other’s values. ${result} is the first dtype to which both cast safely.`;
  if (from === to) reason = 'Equal dtypes need no promotion.';
  else if (result === from || result === to) reason = `${other} casts safely to ${result}.`;

  return (
    <>
      <p class="verdict">{result}</p>
      <p>
        {reason} {rounded && wideIntegerRule}
      </p>
      <LossExample from={from} to={to} />
      <LossExample from={to} to={from} />
      {rounded && result !== from && result !== to && <LossExample from={rounded} to={result} />}
      <pre class="call">{`resultType('${from}', '${to}')`}</pre>
    </>
  );
}

function castRule({ from, to }: Pair, mode: Casting): string {
  if (from === to) return 'The dtype stays the same, which every mode allows.';
  if (mode === 'no' || mode === 'equiv') return `“${mode}” allows no change of dtype at all.`;
  if (canCast(from, to, 'safe')) {
    return findLoss(from, to) ? wideIntegerRule : `Every ${from} value is exact in ${to}.`;
  }
  if (mode === 'safe') return `Some ${from} values have no exact match in ${to}.`;
  if (mode === 'unsafe') return '“unsafe” allows every pair, whatever is lost.';
  if (kindOf(from) === kindOf(to))
    return `Both are of one kind, ${kindOf(to)}, so width is ignored.`;
  const direction = canCast(from, to, mode) ? 'goes up' : 'goes down';
  return `From ${kindOf(from)} to ${kindOf(to)} ${direction} the order of kinds: bool, unsigned, signed, float, complex.`;
}

export function CastReason({ from, to, mode }: Pair & { mode: Casting }) {
  const isAllowed = canCast(from, to, mode);
  return (
    <>
      <p class={`verdict ${isAllowed ? 'good' : 'bad'}`}>{isAllowed ? 'allowed' : 'refused'}</p>
      <p>{castRule({ from, to }, mode)}</p>
      <LossExample from={from} to={to} />
      <pre class="call">{`canCast('${from}', '${to}', '${mode}')`}</pre>
    </>
  );
}
