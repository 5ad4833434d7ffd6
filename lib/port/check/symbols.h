#pragma once

#include "lib/support/files.h"

#include <set>
#include <string>
#include <vector>

namespace hipshift::port {

/// The global symbols of an object file or a shared library, as the linker spells them.
struct Symbols {
  std::set<std::string> defined;
  /// Without the weak ones, which may stay undefined.
  std::set<std::string> needed;
};

/// Throws if the file is not ELF.
Symbols symbolsOf(const fs::path &file);

struct SymbolName {
  /// As a programmer writes it, with a function's parameters.
  std::string written;
  /// "solver" and "run" for solver::Grid::run(int); the scope is empty for a global name.
  std::string outermostScope;
  std::string identifier;
};

SymbolName nameOfSymbol(const std::string &symbol);

} // namespace hipshift::port
