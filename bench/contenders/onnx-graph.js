// Writes a small ONNX model. The field numbers are those of onnx.proto.
import { dtypes, viewAs } from '../data/dtypes.js';

export const elementTypes = {
  float32: 1,
  uint8: 2,
  int8: 3,
  uint16: 4,
  int16: 5,
  int32: 6,
  int64: 7,
  bool: 9,
  float16: 10,
  float64: 11,
  uint32: 12,
  uint64: 13,
};

const varint = (n) => (n < 128 ? [n] : [(n % 128) + 128, ...varint(Math.floor(n / 128))]);

/** A protobuf field: a number, a string, or the bytes of a message. */
function field(number, value) {
  if (typeof value === 'number') return [...varint(number * 8), ...varint(value)];
  const bytes = typeof value === 'string' ? new TextEncoder().encode(value) : value;
  return [...varint(number * 8 + 2), ...varint(bytes.length), ...bytes];
}

/** A message from its fields by number; `repeated` marks a list of values. */
const message = (fields) =>
  Object.entries(fields).flatMap(([number, value]) =>
    (value.repeated ?? [value]).flatMap((item) => field(Number(number), item)),
  );
const repeated = (values) => ({ repeated: values });

const integerAttribute = ([name, value]) => message({ 1: name, 3: value, 20: 2 });

/** Each method adds to the graph and gives the name of a value. */
export class Graph {
  /** The dtype of the scalars. */
  dtype;
  #nodes = [];
  #constants = [];
  #inputs = [];

  input(name, dtype, shape) {
    const dimensions = message({ 1: repeated(shape.map((length) => message({ 1: length }))) });
    const type = message({ 1: message({ 1: elementTypes[dtype], 2: dimensions }) });
    this.#inputs.push(message({ 1: name, 2: type }));
    return name;
  }

  #constant(dtype, shape, values) {
    const { Storage, big, codec } = dtypes[dtype];
    const bytes = viewAs(Uint8Array, Storage.from(values, big ? BigInt : codec?.encode));
    const name = `constant${this.#constants.length}`;
    this.#constants.push(
      message({ 1: repeated(shape), 2: elementTypes[dtype], 8: name, 9: bytes }),
    );
    return name;
  }

  scalar(value) {
    return this.#constant(this.dtype, [], [value]);
  }

  integers(values) {
    return this.#constant('int64', [values.length], values);
  }

  node(operator, inputs, attributes = {}, otherOutputs = []) {
    const name = `value${this.#nodes.length}`;
    this.#nodes.push(
      message({
        1: repeated(inputs),
        2: repeated([name, ...otherOutputs]),
        4: operator,
        5: repeated(Object.entries(attributes).map(integerAttribute)),
      }),
    );
    return name;
  }

  cast(value, dtype) {
    return this.node('Cast', [value], { to: elementTypes[dtype] });
  }

  topk(value, k) {
    return this.node('TopK', [value, this.integers([k])], {}, ['indices']);
  }

  toModel(output) {
    const graph = message({
      1: repeated(this.#nodes),
      2: 'benchmark',
      5: repeated(this.#constants),
      11: repeated(this.#inputs),
      12: message({ 1: output }),
    });
    return Uint8Array.from(message({ 1: 10, 7: graph, 8: message({ 2: 21 }) }));
  }
}
