#pragma once

#include "verify/build/build_options.h"

namespace hipshift::pipeline {

struct ConfiguredBuild {
  build::BuildOptions original;
  std::vector<std::string> portCommands{};
};

/// `given`, completed by the build of the first program in the folder's hipshift.toml whose source is that
/// folder.
ConfiguredBuild configuredBuild(const fs::path &folder, const build::BuildOptions &given);

} // namespace hipshift::pipeline
