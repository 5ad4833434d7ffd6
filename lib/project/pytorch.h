#pragma once

#include "lib/project/project.h"

// PyTorch's build for ROCm renames an extension's sources with its own hipify. Up to about PyTorch 2.10, its
// first generation, that changes PyTorch's classes and functions too; the second changes only their headers'
// names.
namespace hipshift::project {

bool isPyTorchHeader(const Include &include);

/// What hipify may make of the name of such a header: the second generation's first. Empty if it stays.
std::vector<std::string> rocmNamesOfPyTorchHeader(std::string_view spelling);

/// Whether hipify may take a name for one of CUDA's.
bool mayBeRenamedByPyTorch(std::string_view name);

/// Fills in `usesPyTorch` and `extensionScripts`.
void findPyTorch(Project &project);

} // namespace hipshift::project
