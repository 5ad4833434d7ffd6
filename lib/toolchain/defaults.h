#pragma once

namespace hipshift::toolchain {

/// What the build was configured with. An empty prefix was not given.
struct BuildDefaults {
  const char *version;
  const char *llvm;
  const char *cuda;
  const char *rocm;
  const char *debianRocm;
  const char *hipNvidia;
  const char *deviceLibraries;
};

extern const BuildDefaults buildDefaults;

} // namespace hipshift::toolchain
