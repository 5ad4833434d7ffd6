#pragma once

#include "lib/port/port.h"

namespace hipshift {

/// Adds the project's CMake files and Makefiles to a port whose sources are done.
void portBuildFiles(const Project &project, Port &port);

} // namespace hipshift
