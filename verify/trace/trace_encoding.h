#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

// Numbers take seven bits a byte, the lowest first. Strings and vectors start with their length.
namespace hipshift::trace {

template <class Value> void encode(std::string &bytes, Value &value) {
  if constexpr (std::is_scalar_v<Value>) {
    auto rest = static_cast<std::uint64_t>(
        static_cast<std::conditional_t<sizeof value == 1, std::uint8_t, Value>>(value));
    for (; rest >= 0x80; rest >>= 7)
      bytes += static_cast<char>(rest | 0x80);
    bytes += static_cast<char>(rest);
  } else if constexpr (requires { value.fields(); }) {
    std::apply([&](auto &...field) { (encode(bytes, field), ...); }, value.fields());
  } else {
    if constexpr (requires { value.resize(0); }) {
      std::uint64_t size = value.size();
      encode(bytes, size);
    }
    for (auto &element : value)
      encode(bytes, element);
  }
}

/// Takes the value from the front of `bytes`.
template <class Value> void decode(std::string_view &bytes, Value &value) {
  if constexpr (std::is_scalar_v<Value>) {
    std::uint64_t number = 0;
    for (unsigned shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      if (bytes.empty() || shift >= 64)
        throw std::out_of_range("a number is incomplete");
      byte = static_cast<unsigned char>(bytes.front());
      bytes.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7F} << shift;
    }
    value = static_cast<Value>(number);
  } else if constexpr (requires { value.fields(); }) {
    std::apply([&](auto &...field) { (decode(bytes, field), ...); }, value.fields());
  } else {
    if constexpr (requires { value.resize(0); }) {
      std::uint64_t size = 0;
      decode(bytes, size);
      if (size > bytes.size())
        throw std::out_of_range("a list is incomplete");
      value.resize(size);
    }
    for (auto &element : value)
      decode(bytes, element);
  }
}

} // namespace hipshift::trace
