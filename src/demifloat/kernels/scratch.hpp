// Working memory for one call, whose size never depends on the size of the data.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>

namespace demi {

/// A scope on the thread's bump allocator: what is taken while it lives is given back when it ends.
class Scratch {
 public:
  static constexpr std::size_t capacity = std::size_t{10} << 20;

  Scratch() : mark_(used_) {}
  ~Scratch() { used_ = mark_; }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  /// Default-initialised, so numbers hold whatever was there before.
  template <class T = std::byte> [[nodiscard]] T* take(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (count * sizeof(T) >= page / 2) stagger();
    const std::size_t start = used_;
    used_ += (count * sizeof(T) + alignment - 1) / alignment * alignment;
    if (used_ > reserved_) reserve();
    return new (base_ + start) T[count];
  }

  /// For a host whose errors can leave a call without running destructors.
  static void release_all() { used_ = 0; }

 private:
  static constexpr std::size_t alignment = 64;

  static constexpr std::size_t page = 4096;

  // Processors compare addresses within the page first. Tiles that start at the same place in their
  // pages stall kernels, and on AMD's Zen a copy is 14 times slower when its target starts just
  // past its source, as it would between a tile near a page's start and any large array.
  static void stagger() {
    used_ += 5 * alignment;
    if ((used_ + (4 * alignment)) % page < 8 * alignment) used_ += 8 * alignment;
  }

  static void reserve();

  static inline thread_local std::byte* base_ = nullptr;
  static inline thread_local std::size_t reserved_ = 0;
  static inline thread_local std::size_t used_ = 0;
  std::size_t mark_;
};

}  // namespace demi
