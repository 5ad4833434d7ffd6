#pragma once

#include "lib/support/files.h"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace hipshift::generator {

/// A POSIX extended regular expression that must match a whole text.
class Pattern {
public:
  /// Matches nothing.
  Pattern() = default;
  explicit Pattern(const std::string &expression);

  [[nodiscard]] bool matches(std::string_view text) const;
  /// `replacement` with the groups of the match for \1 to \9, if the text matches.
  [[nodiscard]] std::optional<std::string> expand(std::string_view text,
                                                  const std::string &replacement) const;

private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

/// Patterns, each with the text that a match gives.
using PatternTable = std::vector<std::pair<Pattern, std::string>>;

/// What each pattern that matches `text` gives, in the table's order.
std::vector<std::string> expandAll(const PatternTable &table, std::string_view text);

/// One table of rules/libraries.toml, whose comments explain the fields.
struct Library {
  std::string name;
  /// The name of its counterpart, for messages.
  std::string counterpart;
  std::vector<std::string> cudaHeaders;
  std::vector<std::string> hipHeaders;
  /// CUDA's namespaces, with HIP's for each.
  std::map<std::string, std::string> namespaces;
  Pattern ownHeaders;
  Pattern publicNames;
  Pattern privateNames;
  Pattern otherMeaning;
  PatternTable renames;
  PatternTable retired;
  PatternTable findings;
  PatternTable advice;
};

/// In the file's order, in which a library follows those whose types it uses.
std::vector<Library> describedLibraries();

} // namespace hipshift::generator
