// Times contenders in alternating batches, and keeps each one's fastest: other load only adds time.

/**
 * In milliseconds. An entry has settled once it has run for `settle` with no gain, which outlasts
 * the compilation of its optimised code. It stops at `limit` in any case.
 */
export const paces = {
  thorough: { batch: 1.5, settle: 20, limit: 100 },
  quick: { batch: 0.6, settle: 8, limit: 40 },
};

const shortCall = 0.04;

const rest = (time) => new Promise((resolve) => setTimeout(resolve, time));

async function timeBatch({ run, isAsync }, calls) {
  const start = performance.now();
  if (isAsync) for (let i = 0; i < calls; i++) await run();
  else for (let i = 0; i < calls; i++) run();
  return performance.now() - start;
}

async function advance(state, pace) {
  const elapsed = await timeBatch(state.entry, state.calls);
  // A batch near the clock's resolution would give a minimum that is too good.
  if (elapsed < pace.batch / 2) {
    state.calls = Math.ceil(state.calls * Math.min(8, pace.batch / elapsed));
    return;
  }
  const time = elapsed / state.calls;
  const hasGained = time < 0.97 * state.best;
  state.best = Math.min(state.best, time);
  // Time lost to other processes does not count, so a busy machine gets as many batches.
  // Short calls need many more of them before all the code around them is optimised.
  const work = state.best * state.calls * (state.best < shortCall ? 0.3 : 1);
  state.batches++;
  state.spent += work;
  state.idle = hasGained
    ? { batches: 0, time: 0 }
    : { batches: state.idle.batches + 1, time: state.idle.time + work };
  state.calls = Math.ceil(pace.batch / state.best);
}

const isWarm = ({ batches, spent }, pace) =>
  batches > 0 && spent >= (batches >= 3 ? pace.settle : pace.limit);

function hasSettled({ batches, idle, spent }, pace) {
  return (idle.batches >= 3 && idle.time >= pace.settle) || (batches >= 3 && spent >= pace.limit);
}

/**
 * The milliseconds that one call of each entry takes. `firstTime` is that of a call already made.
 * A peer that lags far behind another stops early, unless a target names it as the rival.
 */
export async function measure(entries, pace) {
  for (const entry of entries) entry.warmUp?.();
  const states = entries.map((entry) => ({
    entry,
    calls: 1,
    batches: 0,
    spent: 0,
    best: entry.firstTime > pace.batch ? entry.firstTime : Infinity,
    idle: { batches: 0, time: 0 },
  }));
  for (let round = 0; ; round++) {
    const toBeat = Math.min(...states.filter(({ entry }) => entry.isPeer).map(({ best }) => best));
    // Short calls set off much compilation, which on few cores advances only while this thread rests.
    if (round === 7 || round === 14) await rest(toBeat < shortCall ? 3 * pace.settle : 2);
    const lags = ({ entry, best }, factor) =>
      entry.isPeer && !entry.isRival && best > factor * toBeat;
    const isHopeless = (state) => state.best > shortCall && lags(state, 2) && isWarm(state, pace);
    const pending = states.filter((state) => !hasSettled(state, pace) && !isHopeless(state));
    if (!pending.length) return states.map(({ best }) => best);
    // Those who decide the ratio go on together, so that they meet the same noise.
    const decides = (state) => !lags(state, 1.25) && state.spent < pace.limit;
    for (const state of states) {
      if (pending.includes(state) || decides(state)) await advance(state, pace);
    }
  }
}
