import { join } from 'node:path';
import { consumer, expectClearRefusals, inConsumer, PROBED_BOTH, printedBy } from './support.js';

const node = (...args) => printedBy(process.execPath, args);

test.each(['import.js', 'require.cjs', 'worker.js'])('%s gives the right bits', async (file) => {
  expect(await node(`node/${file}`)).toEqual(PROBED_BOTH);
});

test('require works where Node cannot load an ES module synchronously', async () => {
  expect(await node('--no-experimental-require-module', 'node/require.cjs')).toEqual(PROBED_BOTH);
});

test('it works where code generation from strings is forbidden', async () => {
  expect(await node('--disallow-code-generation-from-strings', 'node/import.js')).toEqual(
    PROBED_BOTH,
  );
});

test('both module formats share tensors in one process', async () => {
  expect(await node('node/both.js')).toEqual({
    sameExports: true,
    recognised: [true, true],
    sumBits: [0x4200, 0x4500],
    assigned: [2, 3],
  });
});

test('importing compiles nothing, and neither it nor a call changes a global', async () => {
  expect(await node('node/side-effects.js')).toEqual({
    usesWebAssembly: { onImport: false, onCall: true },
    changed: [],
  });
});

test('the embedded module is the .wasm file, and is compiled once', async () => {
  expect(await node('node/embedded.js')).toEqual({ equalsFile: true });
});

test('a compiled module is used in place of the embedded one', async () => {
  expect(await node('node/compiled.js')).toEqual(PROBED_BOTH);
});

test('without WebAssembly, calls give one clear error', async () => {
  const { stdout } = await inConsumer(process.execPath, ['--jitless', 'node/refusals.js']);
  expectClearRefusals(JSON.parse(stdout));
});

// V8 has no switch for SIMD, but turns it off on an x86 processor that seems to lack SSE4.1.
if (process.arch === 'x64') {
  test('without SIMD, calls give one clear error', async () => {
    expectClearRefusals(await node('--no-enable-sse4-1', 'node/refusals.js'));
  });
}

test('the command is installed', async () => {
  const command = join(consumer, 'node_modules/.bin/demifloat');
  expect((await inConsumer(command, ['explain', '0.1'])).stdout).toMatch(/0x2e66/i);
});
