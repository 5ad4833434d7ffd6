#pragma once

#include "lib/support/process.h"

namespace hipshift::toolchain {

inline constexpr std::string_view defaultAmdChip = "gfx942";

/// Throws unless `chip` has the form of an AMD GPU's name, such as gfx90a or gfx942:xnack+.
void requireAmdChipName(std::string_view chip);

struct Rocm {
  fs::path root;
  /// ROCm's own clang++ if it has one, else hipshift's.
  fs::path clang;
  fs::path deviceLibraries;
  /// The folder of libamdhip64.so; empty when only the headers are there.
  fs::path libraryFolder;
  int major = 0;
  int minor = 0;

  /// ROCM_PATH, else the system's, else the one that the build was configured with.
  /// Throws, saying what to install, if there is none or it is older than 6.4.
  static Rocm find();

  [[nodiscard]] std::string description() const;
  /// Flags for host-only C and C++ that calls HIP.
  [[nodiscard]] Arguments hostFlags() const;
  /// Flags that compile HIP, kernels included, for `chip`.
  [[nodiscard]] Arguments hipFlags(std::string_view chip) const;
};

} // namespace hipshift::toolchain
