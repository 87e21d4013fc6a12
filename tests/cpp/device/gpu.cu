// Compiles as CUDA and as HIP.
#include "probe.hpp"

#ifdef __HIPCC__
#define GPU(name) hip##name
#else
#define GPU(name) cuda##name
#endif

__global__ void probe_all(const demi::Half* values, std::uint32_t* answers) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef __HIPCC__
  const demi::Half x = values[i];
#else
  const demi::Half x = __ldg(values + i);
#endif
  probe<__half>(x, answers + i * answers_per_pattern);
}

int main() {
  int devices = 0;
  if (GPU(GetDeviceCount)(&devices) != GPU(Success) || devices == 0) return report_no_device();

  demi::Half* values = nullptr;
  std::uint32_t* answers = nullptr;
  const auto allocate = [](auto*& memory, unsigned count) {
    return GPU(MallocManaged)(&memory, count * sizeof(*memory)) == GPU(Success);
  };
  if (allocate(values, pattern_count) && allocate(answers, pattern_count * answers_per_pattern)) {
    for (unsigned bits = 0; bits < pattern_count; ++bits) {
      values[bits] = demi::Half::from_bits(static_cast<std::uint16_t>(bits));
    }
    probe_all<<<pattern_count / 256, 256>>>(values, answers);
    if (GPU(DeviceSynchronize)() == GPU(Success)) return compare_with_host(answers);
  }
  std::puts(GPU(GetErrorString)(GPU(GetLastError)()));
  return 1;
}
