#include "lib/project/patterns.h"

#include "lib/support/text.h"

#include <span>

#include <fnmatch.h>

namespace hipshift::project {
namespace {

using Parts = std::span<const std::string_view>;

bool matchesStart(Parts pattern, Parts path) {
  if (pattern.empty())
    return true;
  if (path.empty())
    return false;
  if (pattern.front() == "**")
    return matchesStart(pattern.subspan(1), path) || matchesStart(pattern, path.subspan(1));
  return ::fnmatch(std::string(pattern.front()).c_str(), std::string(path.front()).c_str(), 0) == 0 &&
         matchesStart(pattern.subspan(1), path.subspan(1));
}

} // namespace

bool matchesAny(const std::vector<std::string> &patterns, const fs::path &relative) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    if (pattern.ends_with('/'))
      pattern.remove_suffix(1);
    std::vector<std::string_view> parts = split(pattern, '/');
    if (parts.size() == 1 && pattern != ".")
      parts.insert(parts.begin(), "**");
    std::erase_if(parts, [](std::string_view part) { return part.empty() || part == "."; });
    return !pattern.empty() && matchesStart(parts, split(relative.native(), '/'));
  });
}

} // namespace hipshift::project
