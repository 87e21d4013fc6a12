#include "demifloat/dtype/error.hpp"

#include "demifloat/dtype/scalar.hpp"

namespace demi {
namespace {

std::string fill(std::string_view pattern, std::initializer_list<Detail> details) {
  std::string message;
  for (const Detail& detail : details) {
    const std::size_t gap = pattern.find("{}");
    message.append(pattern.substr(0, gap));
    detail.append_to(message);
    pattern.remove_prefix(gap + 2);
  }
  return message.append(pattern);
}

}  // namespace

void Detail::append_to(std::string& message) const {
  switch (form_) {
    case Form::text: message.append(static_cast<const char*>(data_), size_); break;
    case Form::integer: message += Scalar(integer_).to_string(); break;
    case Form::scalar: message += static_cast<const Scalar*>(data_)->to_string(); break;
    case Form::list:
      message += '[';
      for (std::size_t i = 0; i < size_; ++i) {
        if (i > 0) message += ", ";
        message += Scalar(static_cast<const std::int64_t*>(data_)[i]).to_string();
      }
      message += ']';
      break;
  }
}

void throw_type_error(const char* pattern, std::initializer_list<Detail> details) {
  throw TypeError(fill(pattern, details));
}

void throw_range_error(const char* pattern, std::initializer_list<Detail> details) {
  throw RangeError(fill(pattern, details));
}

}  // namespace demi
