function nameOfError(call) {
  try {
    call();
  } catch (error) {
    return error.name;
  }
}

/** Conversions, an operator and an error from C++, with the results as plain data. */
export function probe({ add, decode, encode, tensor, zeros }) {
  const values = new Float32Array([1.5, 0.1, 65520, -(2 ** -24)]);
  const refusal = nameOfError(() => add(zeros([2]), zeros([3])));
  const sum = add(tensor([1, 2, 3, 4], 'float16'), 0.5);
  return {
    float16: [...encode(values)],
    bfloat16: [...encode(values, 'bfloat16')],
    decoded: [...decode(new Uint16Array([0x3e00, 0x2e66]))],
    sumBits: [...sum.bits],
    sumValues: [...sum.data],
    refusal,
  };
}

export function probeIo({ tensor }, io) {
  const tensors = { größe: tensor([1.5, 0.1], 'float16') };
  return {
    npz: [...io.readNpz(io.writeNpz(tensors, { compress: true })).get('größe').bits],
    safetensors: [...io.readSafetensors(io.writeSafetensors(tensors)).tensors.get('größe').bits],
  };
}

/** The errors of two calls in a row, for a host that cannot compile the module. */
export function refusals({ encode, tensor }) {
  return [() => encode([1.5]), () => tensor([1.5], 'float16')].map((call) => {
    try {
      return call();
    } catch ({ name, message }) {
      return { name, message };
    }
  });
}
