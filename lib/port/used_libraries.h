#pragma once

#include "lib/rewrite/project_view.h"

namespace hipshift::port {

/// The library of CUDA's that a header belongs to; empty for any other header.
std::string libraryOfHeader(std::string_view spelling, const rules::RuleSet &rules);

/// A header of the library that has this namespace; empty for any other name.
std::string_view headerOfNamespace(std::string_view name);

/// The libraries that a project includes and whose names are not in the rules one by one: those that live in
/// a namespace, such as CUB, and those that have no counterpart, such as NPP.
class UsedLibraries {
public:
  explicit UsedLibraries(const rewrite::ProjectView &view);

  [[nodiscard]] bool empty() const { return namespaces_.empty() && prefixes_.empty(); }
  /// The library that a namespace, or the project's alias for it, stands for; else empty.
  [[nodiscard]] std::string_view ofNamespace(std::string_view name) const;
  /// The library without a counterpart whose prefix the name has; else empty.
  [[nodiscard]] std::string_view ofUnknownName(std::string_view name) const;
  /// Whether the port includes a header that stands for the one with this member of a library's namespace.
  [[nodiscard]] bool isSupplied(std::string_view library, std::string_view member) const;

private:
  void addHeader(std::string_view spelling, const rules::RuleSet &rules);
  void addAliases(const source::TokenizedText &tokens);

  std::map<std::string_view, std::string_view> namespaces_;
  /// The library of each prefix.
  std::map<std::string, std::string> prefixes_;
  std::set<std::string_view> supplied_;
  /// By library, the file names of the headers that have no counterpart.
  std::set<std::pair<std::string_view, std::string>> missing_;
};

} // namespace hipshift::port
