#include "demifloat/tensor/transfer.hpp"

#include <algorithm>
#include <cstdlib>

#include "demifloat/kernels/rearrange.hpp"
#include "demifloat/kernels/scratch.hpp"

namespace demi {
namespace {

constexpr std::int64_t staging_bytes = 128 << 10;
// A host spends on each element of a short run about what copying this many bytes takes, and on
// each longer run about what copying `row_cost` does.
constexpr std::int64_t element_cost = 40;
constexpr std::int64_t row_cost = 1024;

/// Steps are in bytes.
struct Axis {
  std::int64_t count;
  std::int64_t storage_step;
  std::ptrdiff_t tile_step;
};

/// A box as axes in rising order of their steps in storage, none of which is negative.
class Transfer {
 public:
  Transfer(const Box& box, bool is_write)
      : storage_(*box.view.storage),
        size_(static_cast<std::ptrdiff_t>(item_size(box.view.dtype))),
        is_write_(is_write),
        offset_(box.offset * size_) {
    std::ptrdiff_t tile_step = size_;
    for (std::size_t i = box.shape.size(); i-- > 0;) {
      Axis axis = {box.shape[i], box.view.layout.strides[i] * size_, tile_step};
      tile_step *= static_cast<std::ptrdiff_t>(axis.count);
      if (axis.count == 1) continue;
      if (axis.storage_step < 0) {
        offset_ += (axis.count - 1) * axis.storage_step;
        tile_offset_ += static_cast<std::ptrdiff_t>(axis.count - 1) * axis.tile_step;
        axis = {axis.count, -axis.storage_step, -axis.tile_step};
      }
      Axis* inner = count_ > 0 ? &axes_[count_ - 1] : nullptr;
      if (inner != nullptr && axis.storage_step == inner->count * inner->storage_step &&
          axis.tile_step == inner->count * inner->tile_step) {
        inner->count *= axis.count;
      } else {
        axes_[count_++] = axis;
      }
    }
    sort_by(std::span(axes_.data(), count_), [](const Axis& axis) { return axis.storage_step; });
  }

  void run(std::byte* tile) {
    if (std::byte* memory = storage_.lend()) {
      exchange(count_, memory + offset_, tile + tile_offset_, std::nullopt);
    } else {
      move(count_, offset_, tile + tile_offset_);
    }
  }

 private:
  /// The inner axes that one run of bytes covers, gaps and all.
  struct Run {
    std::size_t axes = 0;
    std::int64_t bytes;
    bool has_gaps = false;
  };

  [[nodiscard]] Run cover(std::size_t count) const {
    Run run = {.bytes = size_};
    for (; run.axes < count; ++run.axes) {
      const Axis& axis = axes_[run.axes];
      const std::int64_t gap = axis.storage_step - run.bytes;
      if (gap != 0 && axis.storage_step != 0) {
        // Writing over a gap means reading it first.
        const std::int64_t cost = is_write_ ? 2 * gap : gap;
        if (cost > std::min(row_cost, element_cost * (run.bytes / size_))) break;
        if (is_write_ && storage_.is_shared()) break;
        run.has_gaps = true;
      }
      run.bytes += (axis.count - 1) * axis.storage_step;
    }
    return run;
  }

  /// Whether the rectangle's bytes are the tile's own, in order.
  [[nodiscard]] bool is_tile_order(std::size_t count, const Run& run) const {
    for (std::size_t i = 0; i < count; ++i) {
      if (axes_[i].tile_step != (i < run.axes ? axes_[i].storage_step : run.bytes)) return false;
    }
    return !run.has_gaps;
  }

  /// Moves what the first `count` axes span from `offset`.
  void move(std::size_t count, std::int64_t offset, std::byte* tile) {
    const Run run = cover(count);
    if (run.axes + 1 < count) return move_in_pieces(count, 1, offset, tile);
    Rectangle rectangle = {offset, static_cast<std::size_t>(run.bytes)};
    std::int64_t bytes = run.bytes;
    if (run.axes < count) {
      rectangle.rows = static_cast<std::size_t>(axes_[run.axes].count);
      rectangle.pitch = axes_[run.axes].storage_step;
      bytes *= axes_[run.axes].count;
    }
    if (is_tile_order(count, run)) {
      return is_write_ ? storage_.write(rectangle, tile) : storage_.read(rectangle, tile);
    }
    if (bytes > staging_bytes) {
      const std::int64_t pieces = (bytes + staging_bytes - 1) / staging_bytes;
      return move_in_pieces(count, (axes_[count - 1].count + pieces - 1) / pieces, offset, tile);
    }
    Scratch scratch;
    std::byte* staging = scratch.take(static_cast<std::size_t>(bytes));
    if (!is_write_ || run.has_gaps) storage_.read(rectangle, staging);
    exchange(count, staging, tile, run.axes < count ? std::optional(run.bytes) : std::nullopt);
    if (is_write_) storage_.write(rectangle, staging);
  }

  /// Cuts the outermost axis into pieces of `length`.
  void move_in_pieces(std::size_t count, std::int64_t length, std::int64_t offset,
                      std::byte* tile) {
    Axis& outer = axes_[count - 1];
    const std::int64_t total = outer.count;
    for (std::int64_t start = 0; start < total; start += length) {
      outer.count = std::min(length, total - start);
      move(outer.count == 1 ? count - 1 : count, offset + (start * outer.storage_step),
           tile + (start * outer.tile_step));
    }
    outer.count = total;
  }

  /// Copies between the tile and memory that is laid out as the storage is, save that the outermost
  /// axis may have another step.
  void exchange(std::size_t count, std::byte* memory, std::byte* tile,
                std::optional<std::int64_t> outer_step) const {
    std::array<CopyAxis, max_dims> copy;
    for (std::size_t i = 0; i < count; ++i) {
      const Axis& axis = axes_[i];
      const auto step = static_cast<std::ptrdiff_t>(
          i + 1 == count ? outer_step.value_or(axis.storage_step) : axis.storage_step);
      copy[i] = {static_cast<std::ptrdiff_t>(axis.count), is_write_ ? axis.tile_step : step,
                 is_write_ ? step : axis.tile_step};
    }
    rearrange(is_write_ ? memory : tile, is_write_ ? tile : memory, static_cast<std::size_t>(size_),
              std::span(copy.data(), count));
  }

  Storage& storage_;
  std::ptrdiff_t size_;
  bool is_write_;
  std::int64_t offset_;
  std::ptrdiff_t tile_offset_ = 0;
  std::size_t count_ = 0;
  std::array<Axis, max_dims> axes_;
};

/// The box as one run of bytes, if it is one.
std::optional<Rectangle> as_run(const Box& box) {
  std::int64_t count = 1;
  for (std::size_t i = box.shape.size(); i-- > 0;) {
    if (box.view.layout.strides[i] != count && box.shape[i] != 1) return std::nullopt;
    count *= box.shape[i];
  }
  const auto size = static_cast<std::int64_t>(item_size(box.view.dtype));
  return Rectangle{box.offset * size, static_cast<std::size_t>(count * size)};
}

}  // namespace

void read_box(const Box& box, std::byte* tile) {
  if (const auto run = as_run(box)) return box.view.storage->read(*run, tile);
  Transfer(box, /*is_write=*/false).run(tile);
}

void write_box(const Box& box, const std::byte* tile) {
  if (const auto run = as_run(box)) return box.view.storage->write(*run, tile);
  Transfer(box, /*is_write=*/true).run(const_cast<std::byte*>(tile));  // NOLINT: it is only read.
}

bool copy_run(const View& to, const View& from) {
  const auto target = as_run(Box::all_of(to));
  const auto source = as_run(Box::all_of(from));
  if (!target || !source) return false;
  const std::int64_t bytes = to.size() * static_cast<std::int64_t>(item_size(to.dtype));
  to.storage->copy(target->offset, *from.storage, source->offset, bytes);
  return true;
}

std::byte* lend_box(const Box& box) {
  std::byte* memory = box.view.storage->lend();
  if (memory == nullptr) return nullptr;
  const auto run = as_run(box);
  return run ? memory + run->offset : nullptr;
}

}  // namespace demi
