#pragma once

#include "lib/frontend/facts.h"
#include "lib/support/isolation.h"
#include "lib/support/process.h"

#include <functional>
#include <memory>

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace hipshift::frontend {

/// For each parse in a worker.
inline constexpr IsolationLimits parserLimits = {.seconds = 120, .memoryBytes = std::size_t{4} << 30};

struct FrontendJob {
  /// A clang++ command line, without -c or -o.
  Arguments command;
  /// Text to parse in place of, or in the absence of, the file at a path.
  std::map<std::string, std::string> overlays{};
  /// Precompiled headers to start from.
  fs::path precompiled{};
  /// Where to write the result as precompiled headers.
  fs::path output{};
  /// If it is given, it gets the files that were read, also through precompiled headers, and the places
  /// where a missing header was looked for.
  std::set<std::string> *filesRead = nullptr;
  std::function<void(clang::Preprocessor &)> beforeParsing{};
  std::function<void(clang::ASTContext &, clang::Preprocessor &)> afterParsing{};
};

/// Parses in this process, without the bodies of system headers' functions, and returns the errors.
std::vector<Diagnostic> runFrontend(const FrontendJob &job);

} // namespace hipshift::frontend
