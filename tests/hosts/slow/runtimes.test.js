import { hostTool, inConsumer, PROBED_BOTH, printedBy, projectTool } from '../support.js';

test.each(['import.js', 'require.cjs'])('Bun runs %s', async (file) => {
  expect(await printedBy(hostTool('bun'), [`node/${file}`])).toEqual(PROBED_BOTH);
});

test('Deno needs no permission', async () => {
  expect(await printedBy(hostTool('deno'), ['run', 'node/import.js'])).toEqual(PROBED_BOTH);
});

test('workerd gets the .wasm file as a module', async () => {
  // Wrangler bundles with these conditions, and uploads each .wasm import as a module.
  await inConsumer(projectTool('esbuild'), [
    'workerd/worker.js',
    '--bundle',
    '--format=esm',
    '--conditions=workerd,worker,browser',
    '--loader:.wasm=copy',
    '--asset-names=[name]',
    '--outdir=workerd/out',
  ]);
  const { stdout } = await inConsumer(hostTool('workerd'), ['test', 'workerd/config.capnp']);
  expect(JSON.parse(stdout)).toEqual(PROBED_BOTH);
});

test.each(['node', 'jsdom'])("a user's Jest tests pass in the %s environment", async (name) => {
  const { stdout } = await inConsumer(hostTool('jest'), [`--env=${name}`, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ numPassedTests: 4, numTotalTests: 4 });
});
