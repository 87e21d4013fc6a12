// The functions that js_host.cpp imports. js/runtime/host.ts has their bodies.
addToLibrary({
  host_read: (slot, offset, run, rows, pitch, to) =>
    Module.host.read(slot, offset, run, rows, pitch, to),
  host_write: (slot, offset, run, rows, pitch, from) =>
    Module.host.write(slot, offset, run, rows, pitch, from),
  host_copy: (slot, offset, source, sourceOffset, bytes) =>
    Module.host.copy(slot, offset, source, sourceOffset, bytes),
  host_is_shared: (slot) => Module.host.isShared(slot),
  host_distance: (slot, other, owned) => Module.host.distance(slot, other, owned),
  host_allocate: (dtype, count) => Module.host.allocate(dtype, count),
  host_describe_part: (index) => Module.host.describePart(index),
});
