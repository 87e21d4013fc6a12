import { createRequire } from 'node:module';
import { isDeepStrictEqual } from 'node:util';
import * as imported from 'demifloat';

const required = createRequire(import.meta.url)('demifloat');
const a = imported.tensor([1, 2], 'float16');
const b = required.tensor([2, 3], 'float16');

console.log(
  JSON.stringify({
    sameExports: isDeepStrictEqual(Object.keys(imported).sort(), Object.keys(required).sort()),
    recognised: [required.isTensor(a), imported.isTensor(b)],
    sumBits: [...imported.add(a, b).bits],
    // Each format bundles its own ponyfill class.
    assigned: a.assign(b.data).toArray(),
  }),
);
