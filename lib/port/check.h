#pragma once

#include "lib/port/writer.h"

namespace hipshift {

/// Compiles each unit of a written port for each of its `checkedChips`, to object code. Marks the files, and
/// adds a finding for each failure.
void checkPort(const Project &project, const Destination &destination, Port &port,
               const PortOptions &options);

} // namespace hipshift
