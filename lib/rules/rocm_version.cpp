#include "lib/rules/rocm_version.h"

#include "lib/support/text.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <vector>

namespace hipshift::rules {

std::optional<RocmVersion> RocmVersion::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '.');
  std::array<int, 3> numbers{};
  if (parts.empty() || parts.size() > numbers.size())
    return std::nullopt;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const char *end = parts[index].data() + parts[index].size();
    if (const auto [stop, error] =
            std::from_chars(std::to_address(parts[index].begin()), end, numbers[index]);
        error != std::errc() || stop != end || numbers[index] < 0)
      return std::nullopt;
  }
  return RocmVersion{numbers[0], numbers[1]};
}

std::string RocmVersion::text() const { return fmt::format("{}.{}", major, minor); }

} // namespace hipshift::rules
