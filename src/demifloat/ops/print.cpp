#include "demifloat/ops/print.hpp"

#include <algorithm>

#include "demifloat/ops/convert.hpp"

namespace demi {
namespace {

constexpr std::string_view opening = "tensor(";
constexpr std::int64_t most_elements = 1000;
constexpr std::int64_t edge_items = 3;
constexpr std::size_t line_width = 80;

class Printer {
 public:
  explicit Printer(const View& view)
      : view_(view), is_elided_(view.size() > most_elements), index_(view.shape()) {}

  /// The first pass finds the widest element, to which the second aligns them all.
  std::string print() {
    for (int pass = 0; pass < 2; ++pass) {
      text_ = opening;
      line_start_ = 0;
      left_ = most_elements * 2;
      append_axis(0);
    }
    return text_;
  }

 private:
  void append_axis(std::size_t axis) {
    if (axis == index_.size()) {
      const std::string element = element_at(view_, index_).to_string(view_.dtype);
      width_ = std::max(width_, element.size());
      text_.append(width_ - element.size(), ' ').append(element);
      --left_;
      return;
    }
    const std::int64_t length = view_.shape()[axis];
    text_ += '[';
    for (std::int64_t i = 0; i < length; ++i) {
      if (i > 0) append_separator(axis);
      // Many short axes elide nothing of themselves, so the count of elements is bounded too.
      if (left_ <= 0 || (is_elided_ && i == edge_items && length > 2 * edge_items)) {
        text_ += "...";
        i = left_ <= 0 ? length : length - edge_items - 1;
      } else {
        index_[axis] = i;
        append_axis(axis + 1);
      }
    }
    text_ += ']';
  }

  void append_separator(std::size_t axis) {
    text_ += ',';
    const std::size_t inner_axes = index_.size() - axis - 1;
    if (inner_axes == 0 && text_.size() - line_start_ + width_ + 2 <= line_width) {
      text_ += ' ';
      return;
    }
    line_start_ = text_.append(std::clamp<std::size_t>(inner_axes, 1, 2), '\n').size();
    text_.append(opening.size() + axis + 1, ' ');
  }

  const View& view_;
  bool is_elided_;
  Dims index_;
  std::string text_;
  std::size_t line_start_ = 0;
  std::size_t width_ = 0;
  std::int64_t left_ = 0;
};

}  // namespace

std::string to_string(const View& view) {
  const std::int64_t size = view.size();
  std::string text = size == 0 ? std::string(opening).append("[]") : Printer(view).print();
  if (size > most_elements || (size == 0 && view.layout.ndim() > 1)) {
    Detail(view.shape()).append_to(text.append(", shape="));
  }
  return text.append(", dtype=").append(name_of(view.dtype)).append(")");
}

}  // namespace demi
