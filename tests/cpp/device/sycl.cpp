#include <sycl/sycl.hpp>

#include "probe.hpp"

int main() {
  if (sycl::device::get_devices().empty()) return report_no_device();

  sycl::queue queue;
  std::puts(queue.get_device().get_info<sycl::info::device::name>().c_str());
  auto* answers = sycl::malloc_shared<std::uint32_t>(pattern_count * answers_per_pattern, queue);
  queue
      .parallel_for(sycl::range(pattern_count),
                    [=](sycl::id<1> i) {
                      probe<sycl::half>(demi::Half::from_bits(static_cast<std::uint16_t>(i)),
                                        answers + i * answers_per_pattern);
                    })
      .wait_and_throw();
  const int status = compare_with_host(answers);
  sycl::free(answers, queue);
  return status;
}
