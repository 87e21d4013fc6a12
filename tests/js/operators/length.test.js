// Long calls may switch to a table of results, which must not show in the values.
import { exp, expr, fromBuffer, log, mul, pow, sigmoid, tanh, zeros } from 'demifloat';
import { expectTensor } from '../support/checks.js';
import { NARROW } from '../support/dtypes.js';
import { complex, everyPattern, valuesOf } from '../support/elements.js';

const into = (x, dtype) => ({ out: zeros(x.shape, dtype), casting: 'unsafe', saturate: true });

describe.each(NARROW)('%s', (dtype) => {
  const x = fromBuffer(everyPattern(dtype), dtype);
  const long = x.broadcastTo([2 ** 19 / x.size, x.size]);

  test.each(
    [
      (x) => exp(x, { saturate: true }),
      (x) => log(x, { dtype: 'float32' }),
      (x) => tanh(x, { out: zeros(x.shape, 'float64') }),
      (x) => sigmoid(x, into(x, 'bfloat16')),
      (x) => mul(x, 0.1),
      (x) => expr(into(x, 'uint8'))`255 * ${x} / (1 + ${x}) + 0.5`,
      (x) => expr({ out: zeros(x.shape, 'float32') })`(${x} - 1) * ${x} / 3`,
      (x) => pow(x, 2.2),
      (x) => pow(2, x, into(x, 'int64')),
      (x) => expr`${x} * sigmoid(1.702 * ${x})`,
      (x) => expr`exp(${x}) > 2.7`,
      (x) => expr`tanh(${x}) * ${complex(1, 2)}`,
      (x) => expr(into(x, 'uint8'))`pow(${x} / (1 + ${x}), 1 / 2.2) * 255`,
    ].map((call) => [`${call}`, call]),
  )('%s gives the same on any length', (_, call) => {
    const short = call(x.slice([null, null, -7]));
    const expected = { dtype: short.dtype, shape: short.shape, values: valuesOf(short) };
    expectTensor(call(long).select(0, -1).slice([null, null, -7]), expected);
  });
});
