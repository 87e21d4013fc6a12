#include "demifloat/kernels/rearrange.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "demifloat/kernels/kernel.hpp"

namespace demi {
namespace {

using namespace simd;
using Index = std::ptrdiff_t;

/// The two innermost loops of a copy: `outer.count` lines of `inner.count` elements.
struct Plane {
  CopyAxis inner;
  CopyAxis outer;
  Index size;
};

using PlaneCopy = void (*)(std::byte* to, const std::byte* from, Plane plane);

template <std::size_t Size> DEMIFLOAT_INLINE void move(std::byte* to, const std::byte* from) {
  using Chunk = std::conditional_t<Size == vector_bytes, U8, UnsignedOfSize<Size>>;
  store(to, 0, load<Chunk>(from));
}

template <class Body>
DEMIFLOAT_INLINE void along(CopyAxis axis, std::byte* to, const std::byte* from, Body body) {
  for_each_group<1>(static_cast<std::size_t>(axis.count), [&](std::size_t i) {
    body(to + (static_cast<Index>(i) * axis.to_step),
         from + (static_cast<Index>(i) * axis.from_step));
  });
}

/// Calls `body` at each multiple of `Width` below `count`, with the last call moved back to end at
/// `count`. Copying some elements twice is cheaper than a scalar tail.
template <Index Width, class Body> DEMIFLOAT_INLINE void cover(Index count, Body body) {
  const Index last = count - Width;
#ifdef __clang__
#pragma clang loop unroll(disable) vectorize(disable)
#endif
  for (Index i = 0; i < count; i += Width) body(std::min(i, last));
}

template <std::size_t Size> void copy_each(std::byte* to, const std::byte* from, Plane plane) {
  const CopyAxis inner = plane.inner;
  along(plane.outer, to, from, [inner](std::byte* line, const std::byte* source) {
    const auto move_at = [&](Index i) {
      move<Size>(line + (i * inner.to_step), source + (i * inner.from_step));
    };
    if (inner.count < 4) return along(inner, line, source, move<Size>);
    cover<4>(inner.count, [&](Index first) {
      unroll<4>([&](std::size_t i) { move_at(first + static_cast<Index>(i)); });
    });
  });
}

/// Elements of between `Size` and twice `Size` bytes, as two moves that overlap.
template <std::size_t Size> void copy_odd_sized(std::byte* to, const std::byte* from, Plane plane) {
  const Index rest = plane.size - static_cast<Index>(Size);
  along(plane.outer, to, from, [&](std::byte* line, const std::byte* source) {
    along(plane.inner, line, source, [rest](std::byte* target, const std::byte* element) {
      move<Size>(target, element);
      move<Size>(target + rest, element + rest);
    });
  });
}

void copy_runs(std::byte* to, const std::byte* from, Plane plane) {
  // A call to memmove costs as much as copying about this many bytes.
  constexpr Index worth_a_call = 512;
  const Index size = plane.size;
  along(plane.outer, to, from, [&](std::byte* line, const std::byte* source) {
    along(plane.inner, line, source, [size](std::byte* target, const std::byte* run) {
      if (size >= worth_a_call) {
        std::memmove(target, run, static_cast<std::size_t>(size));
      } else {
        cover<vector_bytes>(size, [&](Index i) { move<vector_bytes>(target + i, run + i); });
      }
    });
  });
}

/// Fills contiguous lines from a source whose step is `Step` elements: 0, -1 or 2.
template <std::size_t Size, Index Step>
void gather(std::byte* to, const std::byte* from, Plane plane) {
  using V = Vec<UnsignedOfSize<Size>>;
  constexpr Index size = Size;
  constexpr Index width = lane_count<V>;
  along(plane.outer, to, from, [&](std::byte* line, const std::byte* source) {
    const V first = splat<V>(load<Lane<V>>(source));
    cover<width>(plane.inner.count, [&](Index i) {
      V v = first;
      if constexpr (Step == -1) v = reverse(load<V>(source - ((i + width - 1) * size)));
      if constexpr (Step == 2) {
        // The second load starts one element early, so that it ends with the last one wanted.
        struct EvenThenOdd {
          static constexpr int of(std::size_t k, std::size_t n) {
            return static_cast<int>((2 * k) + (2 * k < n ? 0 : 1));
          }
        };
        const std::byte* start = source + (2 * i * size);
        v = shuffle<EvenThenOdd>(load<V>(start), load<V>(start + ((width - 1) * size)));
      }
      store(line + (i * size), 0, v);
    });
  });
}

/// The target is contiguous along `inner` and the source along `outer`.
template <std::size_t Size> void transpose(std::byte* to, const std::byte* from, Plane plane) {
  using V = Vec<UnsignedOfSize<Size>>;
  constexpr std::size_t width = lane_count<V>;
  constexpr Index size = Size;
  cover<width>(plane.outer.count, [&](Index row) {
    cover<width>(plane.inner.count, [&](Index column) {
      const std::byte* source = from + (column * plane.inner.from_step) + (row * size);
      std::array<V, width> square;
      unroll<width>([&](std::size_t i) {
        square[i] = load<V>(source + (static_cast<Index>(i) * plane.inner.from_step));
      });
      // Each round of zips rotates the bits of (vector, lane) by one, until the two have swapped.
      unroll<std::countr_zero(width)>([&](std::size_t) {
        const std::array<V, width> before = square;
        unroll<width / 2>([&](std::size_t i) {
          square[2 * i] = zip_low(before[i], before[i + (width / 2)]);
          square[(2 * i) + 1] = zip_high(before[i], before[i + (width / 2)]);
        });
      });
      std::byte* target = to + (row * plane.outer.to_step) + (column * size);
      unroll<width>([&](std::size_t i) {
        store(target + (static_cast<Index>(i) * plane.outer.to_step), 0, square[i]);
      });
    });
  });
}

/// The vector loop for this plane, if there is one.
template <std::size_t Size> PlaneCopy vector_copy(const Plane& plane) {
  constexpr Index size = Size;
  constexpr Index width = vector_bytes / Size;
  if (plane.inner.to_step != size || plane.inner.count < width) return nullptr;
  if (plane.inner.from_step == 0) return gather<Size, 0>;
  if (plane.inner.from_step == -size) return gather<Size, -1>;
  if (plane.inner.from_step == 2 * size) return gather<Size, 2>;
  if (plane.outer.from_step == size && plane.outer.count >= width) return transpose<Size>;
  return nullptr;
}

template <std::size_t Size> PlaneCopy copy_of_size(Plane& plane) {
  const bool is_whole = plane.size == static_cast<Index>(Size);
  if constexpr (Size < vector_bytes) {
    if (const PlaneCopy copy = is_whole ? vector_copy<Size>(plane) : nullptr) return copy;
  }
  if (plane.inner.count < 8 && plane.outer.count > plane.inner.count) {
    std::swap(plane.inner, plane.outer);
  }
  return is_whole ? copy_each<Size> : copy_odd_sized<Size>;
}

PlaneCopy choose_copy(Plane& plane) {
  switch (std::bit_floor(static_cast<std::size_t>(plane.size))) {
    case 1: return copy_of_size<1>(plane);
    case 2: return copy_of_size<2>(plane);
    case 4: return copy_of_size<4>(plane);
    case 8: return copy_of_size<8>(plane);
    case 16: return copy_of_size<16>(plane);
    default: return copy_runs;
  }
}

void copy_planes(std::byte* to, const std::byte* from, PlaneCopy copy, const Plane& plane,
                 std::span<const CopyAxis> others) {
  if (others.empty()) return copy(to, from, plane);
  along(others.back(), to, from, [&](std::byte* target, const std::byte* source) {
    copy_planes(target, source, copy, plane, others.first(others.size() - 1));
  });
}

}  // namespace

void rearrange(std::byte* to, const std::byte* from, std::size_t size, std::span<CopyAxis> axes) {
  for (CopyAxis& axis : axes) {
    if (axis.to_step >= 0) continue;
    to += (axis.count - 1) * axis.to_step;
    from += (axis.count - 1) * axis.from_step;
    axis = {axis.count, -axis.from_step, -axis.to_step};
  }
  sort_by(axes, [](const CopyAxis& axis) { return axis.to_step; });

  Plane plane = {{1, 0, 0}, {1, 0, 0}, static_cast<Index>(size)};
  while (!axes.empty() && axes[0].from_step == plane.size && axes[0].to_step == plane.size) {
    plane.size *= axes[0].count;
    axes = axes.subspan(1);
  }
  if (!axes.empty()) {
    plane.inner = axes[0];
    axes = axes.subspan(1);
  }
  if (!axes.empty()) {
    // The source's own fastest axis makes the plane a transposition; else take the longest.
    const auto rank = [&](const CopyAxis& axis) {
      return axis.from_step == plane.size && axis.count >= 8 ? PTRDIFF_MIN : -axis.count;
    };
    std::iter_swap(axes.begin(), std::min_element(axes.begin(), axes.end(), [&](auto a, auto b) {
                     return rank(a) < rank(b);
                   }));
    plane.outer = axes[0];
    axes = axes.subspan(1);
  }
  const PlaneCopy copy = choose_copy(plane);
  copy_planes(to, from, copy, plane, axes);
}

void fill(std::byte* to, const std::byte* element, std::size_t size, std::size_t count) {
  Plane plane = {{static_cast<Index>(count), 0, static_cast<Index>(size)},
                 {1, 0, 0},
                 static_cast<Index>(size)};
  const PlaneCopy copy = choose_copy(plane);
  copy(to, element, plane);
}

}  // namespace demi
