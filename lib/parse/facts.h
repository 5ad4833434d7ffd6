#pragma once

#include "lib/parse/tokens.h"

#include <compare>
#include <map>
#include <set>

// What the AST knows, as plain data keyed by position in a file. Passes read these and never Clang's own
// types, so each file is rewritten once, with what all the units that include it have found.
namespace hipshift {

/// What a token that is spelled like a rule's name refers to. A macro's body can refer to both.
struct NameUse {
  bool vendor = false;
  bool program = false;
  /// For a member of one of the vendor's structs: "Struct.member".
  std::string member;
  /// For a function: the type of the overload that was chosen.
  std::string signature;
};

enum class ObservationKind {
  /// `##` made the vendor's name `text` in the macro that is expanded here.
  PastedName,
};

struct Observation {
  ObservationKind kind = ObservationKind::PastedName;
  Offset offset = 0;
  std::string text{};

  auto operator<=>(const Observation &) const = default;
};

struct FileFacts {
  /// Some unit that reaches the file parsed without error.
  bool parsed = false;
  /// The conditional branches that some such unit compiled.
  std::set<int> activeBranches;
  std::map<Offset, NameUse> names;
  std::set<Observation> observations;

  void merge(const FileFacts &other);
};

struct Diagnostic {
  std::string file;
  Position position;
  std::string message;
};

struct ParseFailure {
  std::size_t source = 0;
  Diagnostic firstError;
};

struct ProjectFacts {
  /// In the order of the project's sources.
  std::vector<FileFacts> files;
  std::vector<ParseFailure> failures;
};

} // namespace hipshift
