#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace hipshift::formats {

/// `bytes` as valid UTF-8. A byte that is no part of a UTF-8 sequence is read as Latin-1.
std::string asUtf8(std::string_view bytes);

/// The length of `asUtf8(bytes)` in UTF-16 code units, in which SARIF and JavaScript count.
std::size_t utf16Length(std::string_view bytes);

} // namespace hipshift::formats
