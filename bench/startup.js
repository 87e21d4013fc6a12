// Runs in a fresh process or page.

/** A page fetches the library beforehand, as the download is not ours to speed up. */
async function libraryUrl() {
  const url = import.meta.resolve('demifloat');
  return url.startsWith('http') ? URL.createObjectURL(await (await fetch(url)).blob()) : url;
}

/** The milliseconds of each first step, in order. */
export async function firstCalls() {
  const url = await libraryUrl();
  const times = {};
  let start = performance.now();
  const lap = (name) => {
    times[name] = performance.now() - start;
    start = performance.now();
  };
  const { add, encode, exp, fromBuffer } = await import(url);
  const bits = encode(new Float32Array(16).fill(1.5));
  lap('from import to the first result');
  const x = fromBuffer(bits, 'float16');
  add(x, x);
  lap('then a first `add` of 16 elements');
  exp(x);
  lap('then a first `exp` of 16 elements');
  return times;
}
