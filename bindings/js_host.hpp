// Storage and allocation backed by the typed arrays that JavaScript holds during a call.
#pragma once

#include "demifloat/tensor/storage.hpp"

namespace demi::bindings {

class JsStorage final : public Storage {
 public:
  /// Its place in JavaScript's list of arrays.
  int slot = 0;

  void read(const Rectangle& rectangle, std::byte* to) const override;
  void write(const Rectangle& rectangle, const std::byte* from) override;
  void copy(std::int64_t offset, const Storage& source, std::int64_t source_offset,
            std::int64_t bytes) override;
  [[nodiscard]] bool is_shared() const override;
  [[nodiscard]] std::optional<std::int64_t> distance_to(const Storage& other,
                                                        std::int64_t owned) const override;
};

/// The most arrays that one call can hold: a full expression's operands, and a copy of each.
inline constexpr std::size_t max_slots = 4096;

JsStorage& storage_in(int slot);

class JsHost final : public Host {
  Storage& allocate_storage(DType dtype, std::int64_t count) override;
};

/// Has JavaScript write one part of a `concat` or `stack` to the call block.
void describe_part(std::size_t index);

}  // namespace demi::bindings
