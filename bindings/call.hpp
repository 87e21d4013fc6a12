// How a call crosses: its arguments and results are numbers in one block of module memory.
// js/runtime/call.ts is the other side.
#pragma once

#include <emscripten/bind.h>

#include <cmath>
#include <string>

#include "demifloat/kernels/scratch.hpp"
#include "demifloat/ops/operand.hpp"
#include "js_host.hpp"

namespace demi::bindings {

/// Reads a call's arguments in order, then writes its results over them. NaN stands for "absent".
class Call {
 public:
  /// Holds the largest expression: 2,001 operands of 32 dimensions and their formula.
  static constexpr std::size_t capacity = 140 << 10;
  static inline std::array<double, capacity> block;
  /// The last error's message, or a result that is text.
  static inline std::string text;

  JsHost host;
  Scratch scratch;

  double number() { return *next_++; }
  std::int64_t integer() { return static_cast<std::int64_t>(number()); }
  std::size_t count() { return static_cast<std::size_t>(static_cast<std::int32_t>(number())); }
  bool flag() { return number() != 0; }
  DType dtype() { return static_cast<DType>(count()); }
  Casting casting() { return static_cast<Casting>(count()); }
  /// Steps over the mark of an absent argument, if that comes next.
  bool skips() {
    const bool is_absent = std::isnan(*next_);
    next_ += is_absent ? 1 : 0;
    return is_absent;
  }
  template <class T> std::optional<T> optional(T (Call::*read)()) {
    return skips() ? std::nullopt : std::optional((this->*read)());
  }
  Dims dims();
  View view();
  void read(Operand& operand);
  Operand operand();
  /// Null if absent.
  const Out* out();
  void rewind() { next_ = block.data(); }
  /// All the arguments. JavaScript leaves their count at the end of the block.
  [[nodiscard]] static std::span<const double> arguments() {
    return {block.data(), static_cast<std::size_t>(static_cast<std::int32_t>(block.back()))};
  }

  void give(double number) { *given_++ = number; }
  void give(const View& view);
  void give(const Scalar& scalar);

 private:
  void read(View& view);

  const double* next_ = block.data();
  double* given_ = block.data();
  Out out_;
};

enum class Status : std::uint8_t { ok, type_error, range_error };

/// The one place where exceptions stop: one that left the module would leak its stack.
Status guard(void (*body)(Call&));

template <void (*Body)(Call&)> void expose(const char* name) {
  emscripten::function(name, +[] { return static_cast<int>(guard(Body)); });
}

}  // namespace demi::bindings
