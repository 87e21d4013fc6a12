// A shape or a list of strides.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

#include "demifloat/dtype/error.hpp"

namespace demi {

inline constexpr std::size_t max_dims = 32;

/// Lives inline, and neither clears nor copies its unused part, since every call makes several.
class Dims {
 public:
  using value_type = std::int64_t;

  Dims() {}  // NOLINT: a defaulted constructor would clear `values_` in `Dims{}`.
  Dims(std::initializer_list<std::int64_t> values) {
    for (const std::int64_t value : values) push_back(value);
  }
  Dims(const Dims& other) { *this = other; }
  Dims& operator=(const Dims& other) {  // NOLINT: copying onto itself is harmless.
    size_ = other.size_;
    // Volatile, or this becomes a call to memcpy, which costs more than a few words do.
    for (std::size_t i = 0; i < size_; ++i) {
      static_cast<volatile std::int64_t&>(values_[i]) = other.values_[i];
    }
    return *this;
  }
  ~Dims() = default;

  static Dims filled(std::size_t count, std::int64_t value) {
    Dims dims;
    for (std::size_t i = 0; i < count; ++i) dims.push_back(value);
    return dims;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const std::int64_t* data() const { return values_.data(); }
  [[nodiscard]] const std::int64_t* begin() const { return data(); }
  [[nodiscard]] const std::int64_t* end() const { return data() + size_; }
  std::int64_t operator[](std::size_t i) const { return values_[i]; }
  std::int64_t& operator[](std::size_t i) { return values_[i]; }
  [[nodiscard]] std::int64_t back() const {
    if (size_ == 0) __builtin_unreachable();
    return values_[size_ - 1];
  }

  void push_back(std::int64_t value) {
    if (size_ == max_dims) throw_too_many();
    values_[size_++] = value;
  }
  void insert(std::size_t position, std::int64_t value);
  void erase(std::size_t position);
  void truncate(std::size_t count) { size_ = count; }

  /// The number of elements of a shape that `checked_size` accepts.
  [[nodiscard]] std::int64_t product() const {
    std::int64_t total = 1;
    for (const std::int64_t value : *this) total *= value;
    return total;
  }

  friend bool operator==(const Dims& a, const Dims& b) {
    if (a.size_ != b.size_) return false;
    for (std::size_t i = 0; i < a.size_; ++i) {
      if (a[i] != b[i]) return false;
    }
    return true;
  }

 private:
  [[noreturn]] static void throw_too_many();

  std::size_t size_ = 0;
  std::array<std::int64_t, max_dims> values_;
};

/// The most elements or bytes that anything may span: what a JavaScript number counts exactly.
inline constexpr std::int64_t max_span = (std::int64_t{1} << 53) - 1;

/// The number of elements, after refusing negative lengths and products past `max_span`.
std::int64_t checked_size(const Dims& shape);

/// An axis counted from the end, if negative, as one counted from the start.
std::size_t checked_axis(std::int64_t axis, std::size_t ndim);

/// `shape` with its -1, if any, replaced so that it has `size` elements.
Dims resolve_shape(Dims shape, std::int64_t size);

/// The shape that both broadcast to.
Dims broadcast_shapes(const Dims& a, const Dims& b);

}  // namespace demi
