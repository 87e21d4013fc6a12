import { readFileSync } from 'node:fs';
import { mul, tensor } from 'demifloat';
import * as ort from 'onnxruntime-web';

ort.env.wasm.numThreads = 1;
const session = await ort.InferenceSession.create(readFileSync('double.onnx'));

// A view that starts inside its buffer, as the tensors of a file do.
const x = tensor([9, 9, 1.5, 0.1, -2, 40000], 'float16', { shape: [3, 2] }).slice([1]);
const results = await session.run({ x: new ort.Tensor('float16', x.bits, x.shape) });
const output = results[session.outputNames[0]];
const { dtype, shape, bits } = tensor(output);

console.log(
  JSON.stringify({
    carrier: output.data.constructor.name,
    dtype,
    shape,
    bits: [...bits],
    halved: [...mul(output, 0.5).bits],
  }),
);
