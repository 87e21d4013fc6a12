#include "demifloat/kernels/scratch.hpp"

#include <memory>

#include "demifloat/dtype/error.hpp"

namespace demi {

void Scratch::reserve() {
  if (used_ > capacity) throw_range_error("the expression is too large; evaluate it in parts");
  // The system backs only the pages that get used.
  static thread_local const std::unique_ptr<std::byte[]> memory(new std::byte[capacity + page]);
  void* start = memory.get();
  std::size_t room = capacity + page;
  base_ = static_cast<std::byte*>(std::align(page, capacity, start, room));
  reserved_ = capacity;
}

}  // namespace demi
