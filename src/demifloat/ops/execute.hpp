// Running a program over whole tensors.
#pragma once

#include "demifloat/kernels/program.hpp"
#include "demifloat/tensor/storage.hpp"

namespace demi {

inline constexpr std::size_t max_small_views = 5;

/// A planned call whose elements fit one tile. Planning costs more than so few elements do, so a
/// host that sees the same arguments again can run this instead. The views' storage must be as
/// valid.
class SmallJob {
 public:
  [[nodiscard]] bool is_planned() const { return view_count_ > 0; }
  void clear() { view_count_ = 0; }
  /// Keeps the plan if it has room for it.
  void keep(const Program& program, Value result, std::span<const View> views, bool is_new);
  /// Returns the target.
  const View& run(Host& host);

 private:
  Program program_;
  Value result_;
  std::array<View, max_small_views> views_;
  std::size_t view_count_ = 0;
  bool is_new_ = false;
};

/// Writes `result` to `views[0]`, reading the program's inputs from the views after it, which
/// broadcast to its shape. The views are rewritten.
///
/// Unless the target `is_new`, it may overlap the inputs in any way, and stays as it was if the
/// program refuses a value. A `job` receives the plan if that is small.
void execute(Host& host, Scratch& scratch, Program& program, Value result, std::span<View> views,
             bool is_new, SmallJob* job = nullptr);

/// A new row-major tensor with the same bits.
View copy_of(Host& host, const View& source);

}  // namespace demi
