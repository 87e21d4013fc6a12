#include "demifloat/tensor/overlap.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "demifloat/kernels/rearrange.hpp"

namespace demi {
namespace {

struct Step {
  std::int64_t count;
  std::int64_t size;
};

/// The bytes that a view touches: its axes by rising step, from its lowest byte.
struct Footprint {
  Footprint(const Layout& layout, std::int64_t element_size)
      : first(layout.extent().first * element_size), element(element_size) {
    for (std::size_t axis = 0; axis < layout.ndim(); ++axis) {
      if (layout.shape[axis] == 1) continue;
      all_steps[count++] = {layout.shape[axis], std::abs(layout.strides[axis]) * element};
    }
    sort_by(std::span(all_steps.data(), count), [](const Step& step) { return step.size; });
  }

  [[nodiscard]] std::span<const Step> steps() const { return {all_steps.data(), count}; }

  /// The bytes spanned by the steps below `limit`. The others are folded into `period`, a common
  /// divisor of theirs.
  std::int64_t width_below(std::int64_t limit, std::int64_t& period) const {
    std::int64_t width = element;
    for (const Step& step : steps()) {
      if (step.size < limit) {
        width += (step.count - 1) * step.size;
      } else {
        period = std::gcd(period, step.size);
      }
    }
    return width;
  }

  std::int64_t first;
  std::int64_t element;
  std::size_t count = 0;
  std::array<Step, max_dims> all_steps;
};

/// Whether the two keep to different parts of records that the steps from `limit` up go between, as
/// two attributes of a vertex do, or the halves of a matrix.
bool are_apart(const Footprint& a, const Footprint& b, std::int64_t limit) {
  std::int64_t period = 0;
  const std::int64_t a_width = a.width_below(limit, period);
  const std::int64_t b_width = b.width_below(limit, period);
  const std::int64_t distance = b.first - a.first;
  if (period == 0) return distance >= a_width || -distance >= b_width;
  const std::int64_t phase = ((distance % period) + period) % period;
  return phase >= a_width && phase + b_width <= period;
}

/// Whether moves along `steps`, back or forth, can add up to `distance`. Where `has_moved` is false
/// one of them must be a real move. It also says so once `budget` runs out.
bool can_reach(std::span<const Step> steps, std::int64_t distance, bool has_moved, int& budget) {
  if (steps.empty()) return has_moved && distance == 0;
  const Step outer = steps.back();
  const auto inner = steps.first(steps.size() - 1);
  std::int64_t reach = 0;
  for (const Step& step : inner) reach += (step.count - 1) * step.size;
  const std::int64_t last = std::min(outer.count - 1, (distance + reach) / outer.size);
  for (std::int64_t moves = std::max(1 - outer.count, (distance - reach) / outer.size);
       moves <= last; ++moves) {
    --budget;
    if (budget < 0 ||
        can_reach(inner, distance - (moves * outer.size), has_moved || moves != 0, budget)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Overlap overlap_of(const View& target, const View& source) {
  const auto target_size = static_cast<std::int64_t>(item_size(target.dtype));
  const auto source_size = static_cast<std::int64_t>(item_size(source.dtype));
  const auto distance =
      target.storage->distance_to(*source.storage, target.layout.extent().first * target_size);
  if (!distance) return Overlap::none;

  const Footprint written(target.layout, target_size);
  Footprint read(source.layout, source_size);
  read.first += *distance;
  if (are_apart(written, read, INT64_MAX)) return Overlap::none;
  for (const Step& step : written.steps()) {
    if (are_apart(written, read, step.size)) return Overlap::none;
  }

  bool is_in_place =
      target_size == source_size && written.first == read.first && target.shape() == source.shape();
  for (std::size_t axis = 0; is_in_place && axis < target.layout.ndim(); ++axis) {
    is_in_place =
        target.shape()[axis] == 1 || target.layout.strides[axis] == source.layout.strides[axis];
  }
  return is_in_place ? Overlap::in_place : Overlap::partial;
}

bool overlaps_itself(const Layout& layout) {
  if (layout.is_row_major()) return false;
  const Footprint footprint(layout, 1);
  if (footprint.steps().front().size == 0) return true;
  // Nested axes, as all slices and transpositions have, take one try each.
  int budget = 1 << 22;
  return can_reach(footprint.steps(), 0, false, budget);
}

}  // namespace demi
