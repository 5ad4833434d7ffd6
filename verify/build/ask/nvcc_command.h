#pragma once

#include "lib/project/project.h"

namespace hipshift::build {

/// The command, less -o, with which nvcc compiles only a unit's device code. `form` is -ptx or -cubin.
Arguments deviceCodeCommand(const project::Project &project, std::size_t unit, int level,
                            const std::string &form);

} // namespace hipshift::build
