#pragma once

#include <string>

namespace hipshift::formats {

/// SHA-256, in hexadecimal.
std::string digest(std::string_view bytes);

} // namespace hipshift::formats
