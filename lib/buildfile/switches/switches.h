#pragma once

#include "lib/support/process.h"

// The arguments that turn CUDA on in a build that goes without it by default. They are read from the build's
// text, so they are suggestions.
namespace hipshift::buildfile {

/// Such as GPU=1; none if `make` with the `given` arguments runs nvcc already.
Arguments cudaSwitchesOfMakefile(const fs::path &makefile, const Arguments &given = {});

/// Such as -DUSE_CUDA=ON or -DMODEL=cuda, for the CMakeLists.txt of `folder`.
Arguments cudaSwitchesOfCMake(const fs::path &folder);

} // namespace hipshift::buildfile
