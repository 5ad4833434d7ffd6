#pragma once

#include "lib/project/project.h"
#include "lib/toolchain/rocm.h"

namespace hipshift::frontend {

enum class Side { Host, Device };

/// The start of a command line that parses CUDA as nvcc would see it, on one side.
Arguments cudaParseCommand(Side side, int level = project::defaultLevel);
/// The start of a command line that parses HIP for AMD, on one side.
Arguments hipParseCommand(Side side);

/// The start of the command line for one of a project's files, as CUDA or as the HIP that it already is.
Arguments parseCommandStart(const project::Project &project, std::size_t source, Side side, int level);
/// The user's and the build's part of it.
Arguments parseFlags(const project::Project &project, std::size_t source);
/// The whole of it.
Arguments parseCommand(const project::Project &project, std::size_t source, Side side, int level);

/// The command that compiles a unit for an AMD chip, less its output. With `tree`, the unit's port there.
Arguments amdCompileCommand(const toolchain::Rocm &rocm, const project::Project &project, std::size_t unit,
                            std::string_view chip, const fs::path &tree = {});

/// What every parse of the project depends on, beside its command and the files that it reads.
Arguments surroundingsOfParses(const project::Project &project);

} // namespace hipshift::frontend
