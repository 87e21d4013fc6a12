import { type ArrayInput, type Bytes, type DType, itemSize, type Tensor, tensor } from 'demifloat';
import { asBytes } from './arguments.ts';
import { naming } from './errors.ts';
import { npyHeader, readNpyHeader } from './npy-header.ts';
import { type Reading, range, readFromBytes } from './reading.ts';
import { byteLength, type StoredTensor, storedTensor } from './stored.ts';

export function readNpyFileHeader(size: number, opaque: DType | undefined): Reading<StoredTensor> {
  let end = 0;
  const next = (length: number) => {
    end += length;
    return range(end - length, length);
  };
  return readNpyHeader(size, next, opaque);
}

/**
 * Reads an .npy file, sharing its memory where the data is aligned and little-endian.
 * @param dtype The type of opaque elements, which is how NumPy saves bfloat16 and float8.
 */
export function readNpy(bytes: Bytes, dtype?: DType): Tensor {
  return naming('readNpy', () => {
    if (dtype !== undefined) itemSize(dtype);
    const file = asBytes(bytes);
    const stored = readFromBytes(readNpyFileHeader(file.length, dtype), file);
    if (dtype !== undefined && dtype !== stored.dtype) {
      throw new TypeError(
        `the file holds ${stored.dtype}, not opaque elements; ` +
          `leave '${dtype}' out, and convert the result with astype('${dtype}')`,
      );
    }
    return storedTensor(stored, file.subarray(stored.offset));
  });
}

export function npyFile(values: Tensor): Uint8Array<ArrayBuffer> {
  const header = npyHeader(values);
  const file = new Uint8Array(header.length + byteLength(values));
  file.set(header);
  file.set(values.contiguous().bytes, header.length);
  return file;
}

/** The bytes that `numpy.save` writes for a row-major copy of the array. */
export function writeNpy(array: ArrayInput): Uint8Array<ArrayBuffer> {
  return naming('writeNpy', () => npyFile(tensor(array)));
}
