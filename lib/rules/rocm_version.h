#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace hipshift::rules {

struct RocmVersion {
  int major = 0;
  int minor = 0;

  /// From "7", "7.2" or "7.2.4"; nothing for any other text.
  static std::optional<RocmVersion> parse(std::string_view text);

  [[nodiscard]] std::string text() const;
  auto operator<=>(const RocmVersion &) const = default;
};

/// The versions whose headers the built-in rules are proved against.
inline constexpr RocmVersion oldestRocm{6, 4};
inline constexpr RocmVersion newestRocm{7, 2};

} // namespace hipshift::rules
