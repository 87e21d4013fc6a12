// The two exceptions that the library throws, and how their messages are put together.
#pragma once

#include <concepts>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>

#include "demifloat/dtype/dtype.hpp"

namespace demi {

/// A wrong kind of argument or dtype.
struct TypeError : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// A wrong shape, size or value.
struct RangeError : std::out_of_range {
  using std::out_of_range::out_of_range;
};

class Scalar;

/// What fills a `{}` in a message. It becomes text only once the message is needed, which keeps the
/// code at each check small.
class Detail {
 public:
  Detail(const char* text) : Detail(std::string_view(text)) {}
  Detail(std::string_view text) : form_(Form::text), data_(text.data()), size_(text.size()) {}
  Detail(DType dtype) : Detail(name_of(dtype)) {}
  Detail(std::integral auto number)
      : form_(Form::integer), integer_(static_cast<std::int64_t>(number)) {}
  Detail(const Scalar& scalar) : form_(Form::scalar), data_(&scalar) {}
  template <class List>
    requires std::same_as<typename List::value_type, std::int64_t>
  Detail(const List& list) : form_(Form::list), data_(list.data()), size_(list.size()) {}

  void append_to(std::string& message) const;

 private:
  enum class Form : std::uint8_t { text, integer, scalar, list };
  Form form_;
  const void* data_ = nullptr;
  std::size_t size_ = 0;
  std::int64_t integer_ = 0;
};

[[noreturn]] void throw_type_error(const char* pattern, std::initializer_list<Detail> details = {});
[[noreturn]] void throw_range_error(const char* pattern,
                                    std::initializer_list<Detail> details = {});

}  // namespace demi
