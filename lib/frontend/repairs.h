#pragma once

#include "lib/frontend/facts.h"
#include "lib/project/project.h"

namespace hipshift::frontend {

/// The changes with which Clang takes C++ that only nvcc took. Each is suggested by an error, and kept if the
/// next parse shows that it mends it. The port gets them too.
class Repairs {
public:
  Repairs(const project::Project &project, std::size_t unit);

  /// By path, the text that Clang is to read where that is not the file's own.
  [[nodiscard]] std::map<std::string, std::string> overlays() const;
  /// For an offset in such a text.
  [[nodiscard]] source::Offset originalOffset(std::size_t source, source::Offset offset) const;
  void placeInOriginal(std::vector<Diagnostic> &diagnostics) const;

  /// Whether another parse can show the __shared__ variable that this error is about, which Clang has
  /// dropped.
  [[nodiscard]] bool canShowShared(const Diagnostic &error) const {
    return sharedKeywordOf(error).has_value();
  }
  /// Whether the errors have changed the repairs.
  bool learnFrom(const std::vector<Diagnostic> &errors);
  void addEditsTo(std::map<std::size_t, FileFacts> &files) const;

private:
  struct Spot {
    std::size_t source = 0;
    source::TokenIndex token = 0;

    auto operator<=>(const Spot &) const = default;
  };

  [[nodiscard]] std::optional<Spot> spotOf(const Diagnostic &diagnostic) const;
  [[nodiscard]] std::optional<Spot> sharedKeywordOf(const Diagnostic &error) const;
  void suggest(Spot spot, std::size_t tokensReplaced, std::string text, std::string support = {});
  void suggestFor(const Diagnostic &error, Spot spot);
  void suggestHostToo(Spot function);
  bool suggestShowingToHost(std::string_view name);

  const project::Project &project_;
  std::vector<std::size_t> reached_;
  std::map<std::size_t, std::set<AstEdit>> edits_;
  std::set<Spot> tried_;
  /// Each `__shared__` that is hidden from Clang. The port keeps those.
  std::set<Spot> hiddenShared_;
};

} // namespace hipshift::frontend
