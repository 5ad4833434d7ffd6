#pragma once

#include "lib/support/process.h"
#include <set>

namespace hipshift::buildfile {

/// What a compiler's command line says about how to read a file.
struct CompileFlags {
  /// Macros, the standard and forced includes, as Clang spells them, with absolute paths.
  Arguments flags{};
  /// Those that exist, canonical.
  std::vector<fs::path> includeFolders{};
  std::vector<fs::path> systemFolders{};
  /// `-x cu`, whatever the file's extension.
  bool isCuda = false;
  /// The compute capabilities that it compiles for, as 80 for sm_80.
  std::set<int> levels{};
};

/// Reads a command of nvcc, GCC or Clang that runs in `folder`, with its response files.
CompileFlags readCompileFlags(const Arguments &command, const fs::path &folder);

/// A command with the words of each `@FILE`, in which CMake passes long lists. With `nvccsToo`, also those of
/// each `--options-file FILE`.
Arguments withResponseFiles(const Arguments &command, bool nvccsToo = false);

/// By each file's canonical path. Of several commands for one file, the first counts.
std::map<fs::path, CompileFlags> readCompilationDatabase(const fs::path &fileOrFolder);

} // namespace hipshift::buildfile
