#pragma once

#include "lib/source/tokens.h"
#include "lib/support/files.h"

#include "lib/rules/finding.h"
#include "lib/support/process.h"
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace hipshift::port {

struct Place {
  fs::path file;
  source::Position position{};
};

struct CompilerError {
  std::string message;
  /// Where the compiler reports it; nothing for an error of the linker's or the code generator's.
  std::optional<Place> reported{};
  /// The nearest place in the user's files that leads there: by a template, a macro or an #include.
  std::optional<Place> cause{};
  std::size_t furtherErrors = 0;
};

/// Reads Clang's diagnostics, as printed without source lines.
std::optional<CompilerError> firstCompilerError(std::string_view diagnostics,
                                                const std::function<bool(const fs::path &)> &isUsers);

/// The diagnostics of a compiler that ran in `folder`, with each file named by its absolute path.
std::string withAbsolutePaths(std::string_view diagnostics, const fs::path &folder);

/// The finding for a compiler that failed on `unit`, at the nearest place in the user's files.
rules::Finding describeCompilerFailure(const ProcessResult &compiler, const fs::path &unit,
                                       std::string_view chip,
                                       const std::function<bool(const fs::path &)> &isUsers);

} // namespace hipshift::port
