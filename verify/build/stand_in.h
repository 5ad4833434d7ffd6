#pragma once

#include "verify/build/targets/target.h"

namespace hipshift::build {

/// The first argument with which a stand-in compiler calls hipshift. It is not for users.
inline constexpr std::string_view standInCommand = "stand-in-compiler";

/// Holds `listingForReuse` for the stand-ins; if it is empty, they compile everything anew.
inline constexpr const char *listingVariable = "HIPSHIFT_SOURCE_LISTING";

/// Lays out `prefix` like an installation of CUDA or ROCm, whose compilers are the target's, and returns the
/// environment in which a build finds it. Every compilation of the project at `sources` also gets `flags`.
std::map<std::string, std::string> createStandInToolchain(const fs::path &prefix, const Target &target,
                                                          const fs::path &sources, const Arguments &flags);

/// Turns this process into the target's compiler. `arguments` are those after `standInCommand`.
[[noreturn]] void runStandInCompiler(const Arguments &arguments);

/// Puts the CMake and Make that hipshift has found into a folder of programs.
void linkBuildTools(const fs::path &bin);

} // namespace hipshift::build
