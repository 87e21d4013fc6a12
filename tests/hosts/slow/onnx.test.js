import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Graph } from '../../../bench/contenders/onnx-graph.js';
import { root } from '../../../scripts/lib/process.js';
import { modernNode, oldNode } from '../../../scripts/lib/toolchain.js';
import { consumer, printedBy } from '../support.js';

beforeAll(() => {
  const graph = new Graph();
  const x = graph.input('x', 'float16', [2, 2]);
  writeFileSync(join(consumer, 'double.onnx'), graph.toModel(graph.node('Add', [x, x])));
  const runtime = 'node_modules/onnxruntime-web';
  symlinkSync(join(root, runtime), join(consumer, runtime));
});

test.each([
  ['Uint16Array', oldNode],
  ['Float16Array', modernNode],
])('float16 runs through a model that returns a %s', async (carrier, node) => {
  expect(await printedBy(node(), ['node/onnx.js'])).toEqual({
    carrier,
    dtype: 'float16',
    shape: [2, 2],
    bits: [0x4200, 0x3266, 0xc400, 0x7c00],
    halved: [0x3e00, 0x2e66, 0xc000, 0x7c00],
  });
});
