// Copying with a change of dtype: astype, assign, full, encode and decode.
#pragma once

#include "demifloat/ops/operand.hpp"

namespace demi {

class SmallJob;

struct Conversion {
  Casting casting = Casting::unsafe;
  bool saturate = false;
  bool is_source_big_endian = false;
  bool is_target_big_endian = false;
};

/// To `dtype`, which `out` must have if there is one.
View convert(Host& host, const Operand& source, DType dtype, const Out* out,
             const Conversion& conversion = {}, SmallJob* job = nullptr);

/// Broadcasts `source` into `target`.
void assign(Host& host, const View& target, const Operand& source, const Conversion& conversion,
            SmallJob* job = nullptr);

/// The operand's own view, or a new one without dimensions for a scalar.
View as_view(Host& host, const Operand& operand);

/// A view of the same elements if there is one, else a copy.
View reshape(Host& host, const View& source, const Dims& shape);

Scalar element_at(const View& view, const Dims& index);

}  // namespace demi
