#pragma once

#include "lib/buildfile/read/make/reading.h"

namespace hipshift::buildfile::make {

/// What a Makefile's variables are for, judged from every branch of it and of the files that it includes.
class Roles {
public:
  explicit Roles(Reading &reading);

  /// Whether a word of a command is nvcc, or a variable that holds it.
  [[nodiscard]] bool isNvcc(Word word) const;
  [[nodiscard]] bool reachesNvcc(std::string_view variable) const;
  /// Whether `-l` is put ahead of the variable's words.
  [[nodiscard]] bool holdsLibraries(std::string_view variable) const { return libraries_.contains(variable); }
  /// The words that the variables in `text` may hold, in any branch.
  [[nodiscard]] std::set<std::string_view> wordsBehind(std::string_view text) const;
  [[nodiscard]] bool isToolkitFolder(std::string_view variable) const { return toolkit_.contains(variable); }

private:
  using Names = std::set<std::string, std::less<>>;

  void findToolkit(Reading &reading);
  void findLibraries(Word text);

  std::multimap<std::string, Word, std::less<>> values_;
  Names compilers_ = {"NVCC"};
  Names flags_;
  Names libraries_;
  Names toolkit_;
};

} // namespace hipshift::buildfile::make
