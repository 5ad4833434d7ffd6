#pragma once

#include "base/process.h"

#include <map>
#include <vector>

namespace hipshift {

enum class DeclarationKind { Function, Type, Constant, Variable, Macro };

/// A type at each step from its spelling down to its canonical form, without qualifiers.
using TypeSpellings = std::vector<std::string>;
/// The result's type, then each parameter's.
using Signature = std::vector<TypeSpellings>;

/// A global name that a set of headers declares.
struct Declaration {
  DeclarationKind kind = DeclarationKind::Macro;
  fs::path header;
  /// Of each overload that is not a template.
  std::vector<Signature> signatures;
  /// For a struct or a typedef of one.
  std::vector<std::string> fields;
  /// The name that a typedef or an object-like macro stands for, if it is just a name.
  std::string aliasOf;
  bool isIncludeGuard = false;
  /// A function that only device code can call.
  bool isDeviceOnly = false;
};

using Declarations = std::map<std::string, Declaration>;

/// Everything global that is declared once `headers` are included. `command` says how to parse them.
Declarations listDeclarations(const Arguments &command, const std::vector<std::string> &headers);

} // namespace hipshift
