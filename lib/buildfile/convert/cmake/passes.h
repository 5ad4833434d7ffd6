#pragma once

#include "lib/buildfile/convert/ported_tree.h"
#include "lib/buildfile/read/cmake/scope.h"

// The passes over a CMake file, in their order. Each is shown one command at a time.
namespace hipshift::buildfile::cmake {

/// What the passes learn of all the CMake files together.
struct Usage {
  /// The project's own targets, one of which may be called `cuda`.
  std::set<std::string, std::less<>> targets;
  /// The packages of ROCm's libraries that it links.
  std::set<std::string> packages;
  /// It compiles through FindCUDA's commands, and so enables no language.
  bool needsLanguage = false;
};

struct Site {
  BuildText &file;
  const Invocation &command;
  const Scope &scope;
  const PortedTree &tree;
  Usage &usage;
  /// Whether a configuration and build with no arguments may come here.
  bool isDefault = true;

  void fail(Word word, std::string message, std::string advice = {}) const {
    file.reportUnconverted(isDefault, word.begin, std::move(message), std::move(advice));
  }
};

/// nvcc's options and -l options, in lists, strings and generator expressions.
void portOptions(const Site &site);

/// Paths that lead out of the tree.
void portOutsidePaths(const Site &site);

/// The commands that find CUDA and FindCUDA's own; the language, architectures and standards.
void portCommands(const Site &site);

/// Variables, properties, imported targets and libraries' names.
void portNames(const Site &site);

/// The compiler's name and the toolkit's folder.
void portToolkit(const Site &site);

} // namespace hipshift::buildfile::cmake
