#include "demifloat/ops/join.hpp"

#include "demifloat/ops/convert.hpp"

namespace demi {

View join(Host& host, OperandList& parts, std::int64_t axis, bool is_new_axis) {
  if (parts.size() == 0) throw_range_error("got no arrays; give at least one");
  const Dims first = parts.at(0).view.shape();
  const std::size_t along = checked_axis(axis, first.size() + (is_new_axis ? 1 : 0));
  Dims shape = first;
  if (is_new_axis) shape.insert(along, 0);
  shape[along] = 0;

  Promotion promotion;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Operand part = parts.at(i);
    part.promote(promotion);
    const Dims& given = part.view.shape();
    Dims expected = first;
    if (!is_new_axis && given.size() == first.size()) expected[along] = given[along];
    if (given != expected) {
      throw_range_error("shapes {} and {} (array {}) must be equal{}",
                        {first, given, i, is_new_axis ? "" : " but for the joined axis"});
    }
    shape[along] += is_new_axis ? 1 : given[along];
    checked_size(shape);
  }

  const View joined = host.allocate(promotion.result(), shape);
  View place = joined;
  if (is_new_axis) {
    place.layout.shape.erase(along);
    place.layout.strides.erase(along);
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Operand part = parts.at(i);
    place.layout.shape = part.view.shape();
    assign(host, place, part, {});
    place.layout.offset += (is_new_axis ? 1 : place.shape()[along]) * joined.layout.strides[along];
  }
  return joined;
}

}  // namespace demi
