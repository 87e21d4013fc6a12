#include "demifloat/tensor/memory.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace demi {

// calloc gets large blocks as untouched zero pages, which clearing them again would fault in twice.
MemoryStorage::MemoryStorage(std::size_t size)
    : owned_(static_cast<std::byte*>(std::calloc(std::max<std::size_t>(size, 1), 1))),  // NOLINT
      bytes_(owned_.get()) {
  if (bytes_ == nullptr) throw_range_error("cannot allocate {} bytes", {size});
}

void MemoryStorage::Free::operator()(std::byte* bytes) const { std::free(bytes); }  // NOLINT

void MemoryStorage::read(const Rectangle& rectangle, std::byte* to) const {
  const std::byte* from = bytes_ + rectangle.offset;
  for (std::size_t row = 0; row < rectangle.rows; ++row) {
    std::memmove(to + (row * rectangle.run),
                 from + (static_cast<std::int64_t>(row) * rectangle.pitch), rectangle.run);
  }
}

void MemoryStorage::write(const Rectangle& rectangle, const std::byte* from) {
  std::byte* to = bytes_ + rectangle.offset;
  for (std::size_t row = 0; row < rectangle.rows; ++row) {
    std::memmove(to + (static_cast<std::int64_t>(row) * rectangle.pitch),
                 from + (row * rectangle.run), rectangle.run);
  }
}

void MemoryStorage::copy(std::int64_t offset, const Storage& source, std::int64_t source_offset,
                         std::int64_t bytes) {
  source.read({source_offset, static_cast<std::size_t>(bytes)}, bytes_ + offset);
}

std::optional<std::int64_t> MemoryStorage::distance_to(const Storage& other, std::int64_t) const {
  const auto address = [](const Storage& storage) {
    return static_cast<std::int64_t>(
        reinterpret_cast<std::uintptr_t>(static_cast<const MemoryStorage&>(storage).bytes_));
  };
  return address(other) - address(*this);
}

std::shared_ptr<Storage> MemoryHost::share(const Storage* storage) const {
  for (const auto& candidate : allocated_) {
    if (candidate.get() == storage) return candidate;
  }
  return nullptr;
}

Storage& MemoryHost::allocate_storage(DType dtype, std::int64_t count) {
  const std::uint64_t bytes = static_cast<std::uint64_t>(count) * item_size(dtype);
  if (bytes > PTRDIFF_MAX) throw_range_error("cannot allocate {} bytes", {bytes});
  return *allocated_.emplace_back(std::make_shared<MemoryStorage>(static_cast<std::size_t>(bytes)));
}

}  // namespace demi
