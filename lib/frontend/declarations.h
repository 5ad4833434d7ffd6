#pragma once

#include "lib/support/process.h"

#include <cstdint>
#include <map>
#include <set>
#include <vector>

namespace hipshift::frontend {

enum class DeclarationKind { Function, Type, Constant, Variable, Macro };

/// The type of a function's parameter or result.
struct ParameterType {
  /// As a cast would spell it.
  std::string written;
  /// The type at each step from its spelling down to its canonical form, without qualifiers.
  std::vector<std::string> spellings;
  /// Bit 0 is set if what the pointer points to is const, bit 1 if what that points to is, and so on.
  unsigned constLevels = 0;
  bool isEnum = false;
};

/// The result's type, then each parameter's.
using Signature = std::vector<ParameterType>;

/// A name that a set of headers declares.
struct Declaration {
  DeclarationKind kind = DeclarationKind::Macro;
  fs::path header;
  /// How many names were declared before it.
  std::size_t order = 0;
  /// Of each overload that is not a template.
  std::vector<Signature> signatures;
  /// For a struct or a typedef of one.
  std::vector<std::string> fields;
  /// For an enum or a typedef of one.
  std::map<std::string, std::int64_t> enumerators;
  /// The name that a typedef or an object-like macro stands for, if it is just a name.
  std::string aliasOf;
  /// For a typedef of another typedef, that one.
  std::string definedAs;
  bool isIncludeGuard = false;
  /// A function that only device code can call.
  bool isDeviceOnly = false;
  bool hasTemplate = false;
  /// A function with C linkage that the headers leave to a library.
  bool isImported = false;
};

using Declarations = std::map<std::string, Declaration>;

/// Everything global that is declared once `headers` are included. `command` says how to parse them.
/// The members of `namespaces`, and the static functions of their classes, are listed by qualified name.
Declarations listDeclarations(const Arguments &command, const std::vector<std::string> &headers,
                              const std::set<std::string> &namespaces = {});

} // namespace hipshift::frontend
