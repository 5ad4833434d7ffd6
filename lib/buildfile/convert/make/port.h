#pragma once

#include "lib/buildfile/convert/ported_tree.h"

namespace hipshift::buildfile::make {

/// Ports Makefiles and their fragments, and those that they include. `excluded` files stay as they are.
BuildTexts portFiles(const std::vector<fs::path> &paths, const std::set<fs::path> &excluded,
                     const PortedTree &tree);

} // namespace hipshift::buildfile::make
