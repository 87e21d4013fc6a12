const { add, encode, tensor } = require('demifloat');
const { readSafetensors, writeSafetensors } = require('demifloat/io');

test('a conversion', () => {
  expect(encode(new Float32Array([1.5, 0.1]))).toEqual(new Uint16Array([0x3e00, 0x2e66]));
});

test('an operator', () => {
  expect(add(tensor([1, 2], 'float16'), 0.5).bits).toEqual(new Uint16Array([0x3e00, 0x4100]));
});

test('an error', () => {
  expect(() => add([1, 2], [1, 2, 3])).toThrow(RangeError);
});

test('a file', () => {
  const { tensors } = readSafetensors(writeSafetensors({ größe: tensor([1.5], 'float16') }));
  expect(tensors.get('größe').toArray()).toEqual([1.5]);
});
