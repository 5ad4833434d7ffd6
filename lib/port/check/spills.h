#pragma once

#include "lib/port/output/writer.h"

#include <functional>

namespace hipshift::port {

/// By a kernel's plain name: its largest block.
using LaunchBounds = std::map<std::string, unsigned>;

/// Tries bounds on the kernels of a checked port that spill, and returns those that help. `port` becomes the
/// port that has them. `portWith` makes a port, and `check` compiles it.
LaunchBounds chooseBounds(Port &port, const std::function<Port(const LaunchBounds &)> &portWith,
                          const std::function<void(Port &)> &check);

/// Whether a file of the tree has more bounds than this port of it.
bool hasAddedBounds(const Destination &tree, const Port &port);

} // namespace hipshift::port
