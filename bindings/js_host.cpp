#include "js_host.hpp"

#include <cmath>

// Offsets are doubles, since an array may be larger than the module's address space.
extern "C" {
void host_read(int slot, double offset, std::size_t run, std::size_t rows, double pitch, void* to);
void host_write(int slot, double offset, std::size_t run, std::size_t rows, double pitch,
                const void* from);
void host_copy(int slot, double offset, int source, double source_offset, double bytes);
bool host_is_shared(int slot);
/// NaN for separate memory.
double host_distance(int slot, int other, double owned);
/// Negative if there is no room.
int host_allocate(int dtype, double count);
void host_describe_part(std::size_t index);
}

namespace demi::bindings {

void JsStorage::read(const Rectangle& rectangle, std::byte* to) const {
  host_read(slot, static_cast<double>(rectangle.offset), rectangle.run, rectangle.rows,
            static_cast<double>(rectangle.pitch), to);
}

void JsStorage::write(const Rectangle& rectangle, const std::byte* from) {
  host_write(slot, static_cast<double>(rectangle.offset), rectangle.run, rectangle.rows,
             static_cast<double>(rectangle.pitch), from);
}

void JsStorage::copy(std::int64_t offset, const Storage& source, std::int64_t source_offset,
                     std::int64_t bytes) {
  host_copy(slot, static_cast<double>(offset), static_cast<const JsStorage&>(source).slot,
            static_cast<double>(source_offset), static_cast<double>(bytes));
}

bool JsStorage::is_shared() const { return host_is_shared(slot); }

std::optional<std::int64_t> JsStorage::distance_to(const Storage& other, std::int64_t owned) const {
  const double distance =
      host_distance(slot, static_cast<const JsStorage&>(other).slot, static_cast<double>(owned));
  if (std::isnan(distance)) return std::nullopt;
  return static_cast<std::int64_t>(distance);
}

JsStorage& storage_in(int slot) {
  // Raw memory, so that neither the module's file nor its start pays for thousands of objects.
  alignas(JsStorage) static std::array<std::array<std::byte, sizeof(JsStorage)>, max_slots> memory;
  auto* storage = new (memory[static_cast<std::size_t>(slot)].data()) JsStorage;
  storage->slot = slot;
  return *storage;
}

Storage& JsHost::allocate_storage(DType dtype, std::int64_t count) {
  // The engine collects all garbage several times before it refuses, so the hopeless are not tried.
  constexpr std::int64_t max_bytes = std::int64_t{1} << 40;
  const bool is_possible = count <= max_bytes / static_cast<std::int64_t>(item_size(dtype));
  const int slot =
      is_possible ? host_allocate(static_cast<int>(dtype), static_cast<double>(count)) : -1;
  if (slot < 0) {
    throw_range_error("cannot allocate {} {} elements; they are too many", {count, dtype});
  }
  return storage_in(slot);
}

void describe_part(std::size_t index) { host_describe_part(index); }

}  // namespace demi::bindings
