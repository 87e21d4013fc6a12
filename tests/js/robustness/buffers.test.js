import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import {
  add,
  concat,
  decode,
  encode,
  expr,
  Float16Array,
  fromBuffer,
  matmul,
  sort,
  sum,
  tensor,
} from 'demifloat';
import { expectError, expectValues } from '../support/checks.js';
import { range } from '../support/elements.js';

const detach = (buffer) => structuredClone(buffer, { transfer: [buffer] });
const resizable = (length) => new ArrayBuffer(length, { maxByteLength: 1024 });

const USES = {
  add: (x) => add(x, 1),
  out: (x) => add([1, 2, 3, 4], 1, { out: x }),
  expr: (x) => expr`${x} * 2`,
  encode: (x) => encode(x),
  concat: (x) => concat([x]),
  sum: (x) => sum(x),
  sort: (x) => sort(x),
  matmul: (x) => matmul(x, [1, 2, 3, 4]),
};

const MEMBERS = {
  astype: (x) => x.astype('float32'),
  assign: (x) => x.assign(1),
  get: (x) => x.get(3),
  toArray: (x) => x.toArray(),
  data: (x) => x.data,
  bits: (x) => x.bits,
  bytes: (x) => x.bytes,
};

describe('a detached buffer is an error, not an empty array', () => {
  test.each(Object.entries(USES))('under a typed array given to %s', (_, use) => {
    for (const array of [new Float32Array(4), new Float16Array(4)]) {
      detach(array.buffer);
      expectError(() => use(array), 'TypeError', 'detached');
    }
  });

  test.each(Object.entries({ ...USES, ...MEMBERS }))('under an earlier tensor, in %s', (_, use) => {
    const array = new Float16Array(4);
    const x = tensor(array);
    use(x);
    detach(array.buffer);
    expectError(() => use(x), 'TypeError', 'detached');
  });

  test('as bytes', () => {
    const buffer = new ArrayBuffer(8);
    const sources = [buffer, new Uint16Array(buffer), new DataView(buffer)];
    detach(buffer);
    for (const bytes of sources) {
      expectError(() => decode(bytes), 'TypeError', 'decode', 'detached');
      expectError(() => fromBuffer(bytes, 'float16'), 'TypeError', 'fromBuffer', 'detached');
      expectError(() => encode([], 'float16', { out: bytes }), 'TypeError', 'encode', 'detached');
    }
  });
});

describe('a resizable buffer', () => {
  test.each(Object.entries({ ...USES, ...MEMBERS }))(
    'that shrank under a tensor fails %s until it grows back',
    (_, use) => {
      const buffer = resizable(8);
      const x = fromBuffer(buffer, 'float16');
      use(x);
      buffer.resize(6);
      expectError(() => use(x), 'RangeError', /shr[iu]nk|resize/);
      buffer.resize(8);
      expect(() => use(x)).not.toThrow();
    },
  );

  test('that shrank under a fixed-length view is an error, not an empty array', () => {
    const buffer = resizable(16);
    const [floats, view] = [new Float32Array(buffer, 0, 4), new DataView(buffer, 0, 16)];
    buffer.resize(8);
    expectError(() => encode(floats), 'RangeError', 'encode');
    expectError(() => decode(view), 'RangeError', 'decode');
  });

  test("that grew leaves a tensor's shape alone, and a tracking view is read whole", () => {
    const buffer = resizable(8);
    const tracking = new Float32Array(buffer);
    const x = tensor(tracking);
    buffer.resize(12);
    expect([add(x, 1).size, x.data.length, add(tracking, 1).size]).toEqual([2, 2, 3]);
  });
});

describe('while a worker counts in the odd elements of a shared array', () => {
  const COUNTER = `
    const { parentPort, workerData: { cells, control } } = require('node:worker_threads');
    parentPort.postMessage('started');
    while (Atomics.load(control, 0) === 0) {
      for (let i = 1; i < cells.length; i += 2) Atomics.add(cells, i, 1);
      Atomics.add(control, 1, 1);
    }`;

  test.each([
    ['add', (even) => add(even, 0, { out: even })],
    ['assign', (even) => even.assign(1)],
    [
      'a transposed expr',
      (even) => expr({ out: even.reshape([64, 64]).transpose() })`${even.reshape([64, 64])} * 1`,
    ],
  ])('%s into the even ones loses none of its counts', async (_, write) => {
    const cells = new Uint16Array(new SharedArrayBuffer(2 * 8192));
    const control = new Int32Array(new SharedArrayBuffer(8));
    const even = fromBuffer(cells, 'float16').slice([null, null, 2]).assign(1);
    const worker = new Worker(COUNTER, {
      eval: true,
      execArgv: [],
      workerData: { cells, control },
    });
    const finished = once(worker, 'exit');
    await once(worker, 'message');
    try {
      for (let writes = 0; writes < 1000 || Atomics.load(control, 1) < 1000; writes++) write(even);
    } finally {
      Atomics.store(control, 0, 1);
      await finished;
    }
    expectValues(
      cells,
      range(8192).map((i) => (i % 2 ? control[1] % 65536 : 0x3c00)),
    );
  });
});
