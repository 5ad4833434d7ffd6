#include "verify/compare/port_lines.h"

#include "lib/support/line_diff.h"
#include "lib/support/text.h"

namespace hipshift::compare {
namespace {

/// So that a line which was only renamed finds its original, also next to a line that was added.
std::vector<std::string> withoutVendors(const std::vector<std::string_view> &lines) {
  std::vector<std::string> keys;
  for (const std::string_view line : lines) {
    std::string key = toLower(line);
    for (const std::string_view name : {"hipshift::", "hipshift", "hip", "cuda", "cu", "_"})
      key = replaceAll(key, name, "");
    keys.emplace_back(trim(key));
  }
  return keys;
}

} // namespace

void PortLines::add(const std::string &file, std::string_view original, std::string_view ported) {
  const std::vector<std::string_view> before = splitLines(original);
  const std::vector<std::string_view> after = splitLines(ported);
  texts[file] = {std::string(original), std::string(ported)};
  std::vector<unsigned> &numbers = originals[file];
  numbers.resize(after.size());
  for (const auto &[left, right] : alignLines(withoutVendors(before), withoutVendors(after))) {
    if (left && right)
      numbers[*right] = *left + 1;
    if (right && (!left || trim(before[*left]) != trim(after[*right])))
      changed[file].insert(*right + 1);
  }
}

unsigned PortLines::originalOf(const std::string &file, unsigned line) const {
  const auto found = originals.find(file);
  return found != originals.end() && line - 1 < found->second.size() ? found->second[line - 1] : 0;
}

} // namespace hipshift::compare
