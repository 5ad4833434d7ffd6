#pragma once

#include "lib/buildfile/read/words.h"

#include <optional>

namespace hipshift::buildfile::make {

/// One logical line of a Makefile, less its comment. A `define` is one assignment.
struct Statement {
  enum class Kind { Assignment, Rule, Recipe, If, Else, EndIf, Include, Export, Other };

  Kind kind = Kind::Other;
  /// The variable of an assignment, or the keyword of a conditional. A plain `else` has none.
  Word name{};
  /// An assignment's `=`, `:=`, `+=` or the like.
  Word operation{};
  /// The value, prerequisites, command, condition or list of names.
  Word value{};
  /// Of a rule, or of an assignment that holds only for these targets.
  Word targets{};
  bool isExported = false;
};

/// Takes any text: what Make would reject is `Other`.
std::vector<Statement> parse(std::string_view text);

/// The first of `characters` that stands outside every reference.
std::size_t findOutsideReferences(std::string_view text, std::string_view characters);

struct FunctionCall {
  std::string_view name;
  Words arguments;
};

/// The call that a whole reference such as `$(subst a,b,c)` makes, if it is not a variable's.
std::optional<FunctionCall> functionCall(Word reference);

/// The references that stand directly in `range`.
Words referencesIn(Word range);

/// The words of `range`, and then those of each argument of every function that it calls.
std::vector<Words> wordLists(Word range);

/// The commands of a recipe's line, as the shell's operators divide it.
std::vector<Words> simpleCommands(Word recipe);

} // namespace hipshift::buildfile::make
