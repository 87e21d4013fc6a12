import { add, decode, encode, resultType, type Tensor, tensor } from 'demifloat';
import { readNpy, writeNpy } from 'demifloat/io';

export const bits: Uint16Array = encode(new Float32Array([1.5, 0.1]));
export const bytes: Uint8Array = encode([1.5, 0.1], 'float8_e4m3fn');
export const values: Float32Array = decode(bits);
export const name: string = resultType('float16', 'int16');
export const sum: Tensor = add(tensor([1, 2], 'float16'), 0.5);
export const reread: Tensor = add(readNpy(writeNpy(sum)), 1);

// @ts-expect-error: the name is 'float16'
encode(values, 'fp16');
// @ts-expect-error: the result is not `any`
export const text: string = decode(bits);
