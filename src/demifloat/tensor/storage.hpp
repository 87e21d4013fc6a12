// The bytes behind a tensor, which the library may not be able to address, and who provides them.
#pragma once

#include <cstddef>
#include <optional>

#include "demifloat/tensor/layout.hpp"

namespace demi {

/// `rows` runs of `run` bytes, `pitch` bytes apart. In a tile they follow one another directly.
struct Rectangle {
  std::int64_t offset;
  std::size_t run;
  std::size_t rows = 1;
  std::int64_t pitch = 0;
};

/// Never destroyed through this type, so a subclass can live in `Scratch`.
class Storage {
 public:
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;

  virtual void read(const Rectangle& rectangle, std::byte* to) const = 0;
  virtual void write(const Rectangle& rectangle, const std::byte* from) = 0;
  /// From a storage of the same host, which may overlap this one.
  virtual void copy(std::int64_t offset, const Storage& source, std::int64_t source_offset,
                    std::int64_t bytes) = 0;
  /// The first byte, if the library may address it directly.
  [[nodiscard]] virtual std::byte* lend() const { return nullptr; }
  /// Whether another thread may own the bytes between a view's elements.
  [[nodiscard]] virtual bool is_shared() const = 0;
  /// How many bytes after this storage's start `other` starts, unless they are separate memory.
  /// `owned` is the offset of a byte here that the caller is about to overwrite.
  [[nodiscard]] virtual std::optional<std::int64_t> distance_to(const Storage& other,
                                                                std::int64_t owned) const = 0;

 protected:
  Storage() = default;
  ~Storage() = default;
};

struct View {
  Storage* storage = nullptr;
  DType dtype = DType::bool_;
  Layout layout;

  [[nodiscard]] const Dims& shape() const { return layout.shape; }
  [[nodiscard]] std::int64_t size() const { return layout.size(); }
  [[nodiscard]] View with(const Layout& other) const { return {storage, dtype, other}; }
};

/// Provides results, and any scratch that grows with the data. Both live until the call ends.
class Host {
 public:
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  /// Row-major, and all zeros.
  View allocate(DType dtype, const Dims& shape) {
    return {&allocate_storage(dtype, checked_size(shape)), dtype, Layout::row_major(shape)};
  }

 protected:
  Host() = default;
  ~Host() = default;
  virtual Storage& allocate_storage(DType dtype, std::int64_t count) = 0;
};

}  // namespace demi
