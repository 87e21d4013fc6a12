// Storage in the process's own memory, for C++ callers.
#pragma once

#include <memory>
#include <vector>

#include "demifloat/tensor/storage.hpp"

namespace demi {

class MemoryStorage : public Storage {
 public:
  /// Over memory that the caller keeps alive.
  explicit MemoryStorage(std::byte* bytes) : bytes_(bytes) {}
  /// Over `size` zero bytes of its own.
  explicit MemoryStorage(std::size_t size);
  virtual ~MemoryStorage() = default;

  void read(const Rectangle& rectangle, std::byte* to) const override;
  void write(const Rectangle& rectangle, const std::byte* from) override;
  void copy(std::int64_t offset, const Storage& source, std::int64_t source_offset,
            std::int64_t bytes) override;
  [[nodiscard]] std::byte* lend() const override { return bytes_; }
  [[nodiscard]] bool is_shared() const override { return true; }
  [[nodiscard]] std::optional<std::int64_t> distance_to(const Storage& other,
                                                        std::int64_t owned) const override;

 private:
  struct Free {
    void operator()(std::byte* bytes) const;
  };

  std::unique_ptr<std::byte, Free> owned_;
  std::byte* bytes_;
};

class MemoryHost final : public Host {
 public:
  /// Ownership of a storage that this host allocated, or null.
  [[nodiscard]] std::shared_ptr<Storage> share(const Storage* storage) const;

 private:
  Storage& allocate_storage(DType dtype, std::int64_t count) override;

  std::vector<std::shared_ptr<Storage>> allocated_;
};

}  // namespace demi
