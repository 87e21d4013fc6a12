// onnxruntime-web on one thread. The session is made beforehand, and every array is an input.
import * as ort from 'onnxruntime-web';
import { mapValues } from './compile.js';
import { elementTypes, Graph } from './onnx-graph.js';

ort.env.wasm.numThreads = 1;
ort.env.logLevel = 'fatal';

function viewOf(graph, name, { dtype, stored, slice, transposed, broadcast }) {
  const whole = graph.input(name, dtype, stored);
  if (slice) {
    const [start, stop, step] = slice;
    const bounds = [start, stop ?? -stored.at(-1) - 1, -1, step];
    return graph.node('Slice', [whole, ...bounds.map((bound) => graph.integers([bound]))]);
  }
  if (transposed) return graph.node('Transpose', [whole]);
  return broadcast ? graph.node('Expand', [whole, graph.integers(broadcast)]) : whole;
}

export async function onnxEntries({ task, inputs, out, atEnd }) {
  const arrays = [...Object.values(task.inputs), ...(task.result ? [task.result] : [])];
  if (!task.onnx || !arrays.every(({ dtype }) => dtype in elementTypes)) return [];
  const graph = new Graph();
  const output = task.onnx(
    graph,
    mapValues(task.inputs, (array, name) => viewOf(graph, name, array)),
  );
  const session = await ort.InferenceSession.create(graph.toModel(output), { logSeverityLevel: 4 });
  atEnd(() => session.release());

  const feeds = mapValues(
    inputs(),
    ({ dtype, storage, stored }) => new ort.Tensor(dtype, storage, stored),
  );
  const read = (values) => ({ dtype: values[output].type, storage: values[output].data });
  const allocating = { run: () => session.run(feeds), read, isAsync: true };
  if (!out) return [allocating];
  const fetches = await session.run(feeds);
  return [allocating, { ...allocating, run: () => session.run(feeds, fetches) }];
}
