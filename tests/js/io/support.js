import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { fromBuffer } from 'demifloat';

export const fixturePath = (name) =>
  fileURLToPath(new URL(`../../fixtures/files/${name}`, import.meta.url));

/** In memory of its own, so that its alignment is that of the file. */
export const fixture = (name) => new Uint8Array(readFileSync(fixturePath(name)));

/** What NumPy says the fixtures hold. */
export const expected = JSON.parse(readFileSync(fixturePath('expected.json'), 'utf8'));

export const latin1 = (text) => new Uint8Array(Buffer.from(text, 'latin1'));
export const joined = (...parts) => new Uint8Array(Buffer.concat(parts));

export function describeTensor(values) {
  const hex = Buffer.from(values.contiguous().bytes).toString('hex');
  return { dtype: values.dtype, shape: [...values.shape], hex };
}

export const describeAll = (tensors) =>
  Array.from(tensors, ([name, values]) => ({ name, ...describeTensor(values) }));

export const tensorOf = ({ dtype, shape, hex }) =>
  fromBuffer(new Uint8Array(Buffer.from(hex, 'hex')), dtype, { shape });

export const tensorsOf = (descriptions) =>
  new Map(descriptions.map((description) => [description.name, tensorOf(description)]));

export function npyWith(dict, data = new Uint8Array(0), version = 1) {
  const length = Buffer.alloc(version === 1 ? 2 : 4);
  length.writeUIntLE(dict.length, 0, length.length);
  return joined(latin1('\x93NUMPY'), Uint8Array.of(version, 0), length, latin1(dict), data);
}

export const npyDict = (descr, shape, fortranOrder = 'False') =>
  `{'descr': '${descr}', 'fortran_order': ${fortranOrder}, 'shape': ${shape}, }`;

/** `header` is JSON text, its bytes or an object. */
export function safetensorsWith(header, data = new Uint8Array(0)) {
  const isText = typeof header === 'string' || ArrayBuffer.isView(header);
  const json = Buffer.from(isText ? header : JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(json.length));
  return joined(length, json, data);
}

export const entry = (dtype, shape, start, end) => ({ dtype, shape, data_offsets: [start, end] });

/** Matches an error by its class and by a part of its message. */
export const failure = (name, message) =>
  expect.objectContaining({ name, message: expect.stringMatching(message) });
