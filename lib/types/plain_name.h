#pragma once

#include <string>
#include <string_view>

namespace hipshift::types {

/// "scale" from the kernel's name "math::scale<float>".
inline std::string plainName(std::string_view name) {
  name = name.substr(0, name.find('<'));
  return std::string(name.substr(name.rfind(':') + 1));
}

} // namespace hipshift::types
