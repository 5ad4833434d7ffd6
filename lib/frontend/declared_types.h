#pragma once

#include "lib/project/project.h"
#include "lib/types/source_types.h"

namespace hipshift::frontend {

/// Parses the units whose kernels or device variables the built program has. What does not parse is left
/// out, and its types will be taken from the kernels' signatures or guessed.
types::SourceTypes readDeclaredTypes(const project::Project &project, const fs::path &bundleFolder,
                                     unsigned jobs);

} // namespace hipshift::frontend
