// Compiles a kernel that uses demi::Half with each device compiler named (cuda, hip, sycl; by
// default all three), and runs it where there is a device.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { requireProgram, root, run } from '../lib/process.js';

const strict = ['-Wall', '-Wextra', '-Werror'];

const platforms = {
  cuda: {
    compiler: 'nvcc',
    provider: 'the CUDA toolkit',
    source: 'gpu.cu',
    flags: () => ['-Werror', 'all-warnings'],
  },
  hip: {
    compiler: 'hipcc',
    provider: "Debian's hipcc, libamdhip64-dev and rocm-device-libs",
    source: 'gpu.cu',
    flags: () => [...strict, `--offload-arch=${process.env.HIP_ARCH ?? 'gfx906'}`],
  },
  sycl: {
    compiler: 'icpx',
    provider: "conda-forge's dpcpp_linux-64, with intel-opencl-rt to run on the processor",
    source: 'sycl.cpp',
    flags: (compiler) => [
      ...strict,
      '-fsycl',
      // By default icpx reorders arithmetic and assumes that there is no NaN.
      '-fp-model=precise',
      `-Wl,-rpath,${join(compiler, '../../lib')}`,
    ],
  },
};

function check(name) {
  if (!Object.hasOwn(platforms, name)) {
    throw new Error(`choose from ${Object.keys(platforms).join(', ')}`);
  }
  const { compiler, provider, source, flags } = platforms[name];
  const path = requireProgram([compiler], `install ${provider}`);
  const program = join(root, 'build/device', name);
  const common = ['-std=c++20', '-O2', '-Isrc', `tests/cpp/device/${source}`, '-o', program];
  run(path, [...flags(path), ...common]);
  run(program);
}

mkdirSync(join(root, 'build/device'), { recursive: true });
const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : Object.keys(platforms)) {
  console.log(`== ${name}`);
  try {
    check(name);
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
