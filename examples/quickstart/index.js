// A short tour of demifloat. Run it with `npm start`.
import {
  add,
  decode,
  encode,
  explain,
  expr,
  matmul,
  resultType,
  roundingReport,
  softmax,
  sum,
  tensor,
} from 'demifloat';
import { readSafetensors, writeSafetensors } from 'demifloat/io';

const heading = (text) => console.log(`\n${text}`);
const show = (label, value) =>
  console.log(`  ${label.padEnd(32)}${String(value).replaceAll('\n', `\n${' '.repeat(34)}`)}`);
const hex = (bits) => Array.from(bits, (word) => `0x${word.toString(16)}`).join(' ');

heading('Convert to float16 and back');
const bits = encode(new Float32Array([1.5, 0.1, 70000]));
show('encode([1.5, 0.1, 70000])', hex(bits));
show('decode(bits)', decode(bits).join(' '));
show('explain(0.1).error', explain(0.1).error);

heading('See what each format loses on a million values between -1 and 1');
const weights = Float32Array.from({ length: 1_000_000 }, (_, i) => Math.sin(i));
for (const dtype of ['float16', 'bfloat16', 'float8_e4m3fn', 'float8_e5m2']) {
  const { maxAbsError, flushedToZero } = roundingReport(weights, dtype);
  show(dtype, `largest error ${maxAbsError.toPrecision(2)}, ${flushedToZero} flushed to zero`);
}

heading("Compute on tensors, with NumPy's rules");
const x = tensor([1, 2, 3, 4], 'float16', { shape: [2, 2] });
show('x', x);
show('add(x, 0.5)', add(x, 0.5));
show('(1 - x) / 2 < 0', expr`(1 - ${x}) / 2 < 0`);
show('matmul(x, x)', matmul(x, x));
show('softmax(x)', softmax(x));
show('sum(x)', sum(x));
show("resultType('float16', 'int16')", resultType('float16', 'int16'));

heading('Write a .safetensors file and read it again');
const file = writeSafetensors({ x });
show(`${file.length} bytes`, readSafetensors(file).tensors.get('x'));
