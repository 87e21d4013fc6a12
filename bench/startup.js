// Runs in a fresh process or page.

/** The milliseconds of each first step, in order. */
export async function firstCalls() {
  const times = {};
  let start = performance.now();
  const lap = (name) => {
    times[name] = performance.now() - start;
    start = performance.now();
  };
  const { add, encode, exp, fromBuffer } = await import('demifloat');
  const bits = encode(new Float32Array(16).fill(1.5));
  lap('from import to the first result');
  const x = fromBuffer(bits, 'float16');
  add(x, x);
  lap('then a first `add` of 16 elements');
  exp(x);
  lap('then a first `exp` of 16 elements');
  return times;
}
