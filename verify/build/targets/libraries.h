#pragma once

#include "verify/build/targets/target.h"

namespace hipshift::build {

/// The options that make a program look for its shared libraries in `folder`.
Arguments runPath(const fs::path &folder);

/// The options that link those of the GPU libraries that a project's sources name and the target has.
Arguments librariesCalledBy(const project::Project &project, const Target &target);

/// A link's arguments, with the target's shared file for each GPU library that they name. One that the target
/// lacks is left out, since builds often name more than their programs call.
Arguments withTargetLibraries(const Arguments &arguments, const Target &target);

/// A line that names the library for want of which a link printed `messages`; empty if that is not why.
std::string missingLibrary(std::string_view messages, const Target &target);

/// Makes `__FILE__` relative to the program's folder, which is another one for each version.
std::string relativeFileMacro(const fs::path &root);

} // namespace hipshift::build
