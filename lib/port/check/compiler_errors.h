#pragma once

#include "lib/source/tokens.h"
#include "lib/support/files.h"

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

} // namespace hipshift::port
