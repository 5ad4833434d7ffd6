#include "tests/support/trees.h"

#include <fmt/format.h>

namespace hipshift::test {

std::map<std::string, std::string> contentsOf(const fs::path &tree) {
  std::map<std::string, std::string> contents;
  for (fs::recursive_directory_iterator entry(tree), end; entry != end; ++entry) {
    const fs::path &path = entry->path();
    const std::string name = path.filename();
    if (name == ".git" || name == ".hipshift-port" || name == ".hipshift-originals")
      entry.disable_recursion_pending();
    else if (entry->is_symlink())
      contents[path.lexically_relative(tree)] = "-> " + fs::read_symlink(path).string();
    else if (entry->is_regular_file())
      contents[path.lexically_relative(tree)] =
          fmt::format("{:o} {}", static_cast<unsigned>(entry->status().permissions()), readFile(path));
  }
  return contents;
}

} // namespace hipshift::test
