#pragma once

#include "lib/port/output/writer.h"

namespace hipshift::port {

/// Compiles each unit of a written port for each of its `checkedChips`, to object code. Marks the files, and
/// adds a finding for each failure, for each undefined symbol, and for what no unit reaches.
void checkPort(const project::Project &project, const Destination &destination, Port &port,
               const PortOptions &options);

/// The same in a temporary folder. The findings name places in the sources.
void checkUnwrittenPort(const project::Project &project, Port &port, const PortOptions &options);

} // namespace hipshift::port
