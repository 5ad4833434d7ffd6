#pragma once

#include "lib/port/output/writer.h"
#include <functional>

namespace hipshift::port {

/// A check of a port that stands in a folder. Its findings name that folder's files.
using TreeCheck = std::function<std::vector<rules::Finding>(const Destination &tree)>;

/// Compiles each unit for each of the port's `checkedChips`, to object code. Marks the files, and returns a
/// finding for each failure, for each undefined symbol, and for what no unit reaches.
std::vector<rules::Finding> compileUnits(const project::Project &project, const Destination &tree, Port &port,
                                         const PortOptions &options);

/// Runs `check` on the port in a temporary folder. The findings name places in the sources.
std::vector<rules::Finding> checkUnwrittenPort(const project::Project &project, const Port &port,
                                               const TreeCheck &check);

} // namespace hipshift::port
