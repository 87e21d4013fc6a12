// Times `demifloat convert` on 1 GiB of float32 weights beside convert-file.py, and checks that both
// give the same file and report. PYTHON names an interpreter that has NumPy and safetensors.
//   npm run build && node bench/convert-file.js
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tensor } from 'demifloat';
import { writeSafetensors } from 'demifloat/io';

const ROUNDS = 5;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** 64 matrices of 2048 x 2048, distributed like trained weights. */
function weightsFile() {
  const normal = () =>
    Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
  const values = Float32Array.from({ length: 2048 * 2048 }, () => 0.02 * normal());
  const matrix = tensor(values).reshape([2048, 2048]);
  const names = Array.from({ length: 64 }, (_, layer) => `layers.${layer}.weight`).sort();
  return writeSafetensors(new Map(names.map((name) => [name, matrix])), { format: 'pt' });
}

function time(contender) {
  rmSync(contender.output, { force: true });
  const started = performance.now();
  const printed = execFileSync(contender.program, contender.args(contender.output));
  contender.seconds = Math.min(contender.seconds ?? Infinity, (performance.now() - started) / 1000);
  contender.reports = JSON.parse(printed).tensors;
}

function checkAgreement(ours, peer) {
  assert.ok(readFileSync(ours.output).equals(readFileSync(peer.output)), 'the files differ');
  for (const [index, { name, ...figures }] of peer.reports.entries()) {
    for (const [figure, value] of Object.entries(figures)) {
      const difference = Math.abs(ours.reports[index][figure] - value);
      assert.ok(difference <= 1e-5 * value, `${figure} of ${name} differs`);
    }
  }
}

const folder = mkdtempSync(join(tmpdir(), 'demifloat-'));
try {
  const input = join(folder, 'input.safetensors');
  writeFileSync(input, weightsFile());
  const ours = {
    program: process.execPath,
    args: (output) => [here('../dist/cli.js'), 'convert', input, output, '--to=float16', '--json'],
    output: join(folder, 'ours.safetensors'),
  };
  const peer = {
    program: process.env.PYTHON ?? 'python3',
    args: (output) => [here('convert-file.py'), input, output],
    output: join(folder, 'peer.safetensors'),
  };
  for (let round = 0; round < ROUNDS; round++) [ours, peer].forEach(time);
  checkAgreement(ours, peer);
  console.log(`${cpus()[0].model}, Node ${process.versions.node}, best of ${ROUNDS}`);
  console.log(`demifloat            ${ours.seconds.toFixed(2)} s`);
  console.log(`NumPy, safetensors   ${peer.seconds.toFixed(2)} s`);
  console.log(`ratio                ${(peer.seconds / ours.seconds).toFixed(1)}x`);
} finally {
  rmSync(folder, { recursive: true });
}
