#pragma once

#include "lib/port/output/writer.h"

namespace hipshift::port {

/// By a kernel's plain name: the registers that all its instances spill on all the checked chips.
std::map<std::string, unsigned> spillsByKernel(const Port &port);

/// The kernels that spill although their blocks leave room for more registers, each with its largest block.
std::map<std::string, unsigned> boundsWorthTrying(const Port &port);

/// Whether a file of the tree has more bounds than this port of it.
bool hasAddedBounds(const Destination &tree, const Port &port);

} // namespace hipshift::port
