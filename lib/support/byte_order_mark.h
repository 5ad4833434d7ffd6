#pragma once

#include <string_view>

namespace hipshift {

/// What some editors put at the start of a UTF-8 file.
inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

} // namespace hipshift
