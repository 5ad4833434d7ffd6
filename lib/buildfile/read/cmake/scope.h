#pragma once

#include "lib/buildfile/read/cmake/syntax.h"
#include "lib/support/files.h"

#include <map>

namespace hipshift::buildfile::cmake {

/// Follows a script command by command, as far as `set`, `list`, `option` and simple conditions tell.
class Scope {
public:
  /// Whether a plain configuration on Linux runs a command.
  enum class Reach { Never, Perhaps, Always };

  /// The scope at the start of a file of the tree at `root`, after the CMakeLists.txt files above it.
  static Scope of(const fs::path &file, const fs::path &root);

  void follow(const Invocation &command);
  [[nodiscard]] Reach reach() const;

  /// A variable that is not known gives `unknownText`.
  [[nodiscard]] std::string expand(std::string_view text) const;
  /// The items that a command receives, from its argument `first` on.
  [[nodiscard]] std::vector<std::string> items(const Invocation &command, std::size_t first = 0) const;
  /// The absolute path that an expanded item stands for.
  [[nodiscard]] fs::path pathOf(const std::string &item) const;

private:
  struct Block {
    Reach current = Reach::Perhaps;
    /// Whether an earlier branch was taken.
    Reach earlier = Reach::Never;
  };

  void enter(const fs::path &file);
  void followBlocks(const Invocation &command);
  [[nodiscard]] Reach evaluate(const Invocation &condition) const;

  std::map<std::string, std::string, std::less<>> variables_;
  std::vector<Block> blocks_;
};

} // namespace hipshift::buildfile::cmake
