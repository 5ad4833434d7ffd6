#pragma once

#include "lib/buildfile/convert/ported_tree.h"

// A script works its options out as it runs, so they are translated then: it gets a few lines that call
// hipshift/python_build.py on AMD.
namespace hipshift::buildfile::python {

inline const fs::path supportFile = "hipshift/python_build.py";

/// The scripts that use PyTorch's means of building, and a setup.py at the root that calls nvcc or CMake.
BuildTexts portScripts(const project::Project &project);

/// The text of `supportFile`, with the options and libraries that the scripts name.
std::string supportFileFor(const BuildTexts &scripts);

} // namespace hipshift::buildfile::python
