#pragma once

#include "lib/support/process.h"

namespace hipshift::toolchain {

inline constexpr std::string_view defaultAmdChip = "gfx942";

/// Throws unless `chip` has the form of an AMD GPU's name, such as gfx90a or gfx942:xnack+.
void requireAmdChipName(std::string_view chip);

/// Where this machine may have a ROCm, the best first: ROCM_PATH, that of hipconfig on PATH, and AMD's
/// folders in `opt`. A folder that holds only `core-VERSION` stands for the newest of those.
std::vector<fs::path> rocmPrefixes(const fs::path &opt = "/opt");

/// The folder of the HIP runtime in the first of those, or of /usr, that has one; empty if none has.
fs::path machineHipRuntimeFolder();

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
  /// The same with hipshift's Clang, whose LLVM is the emulator's, and with device libraries that it can
  /// read.
  static Rocm forEmulator();

  [[nodiscard]] std::string description() const;
  /// Flags for host-only C and C++ that calls HIP.
  [[nodiscard]] Arguments hostFlags() const;
  /// Flags that compile HIP, kernels included, for `chip`.
  [[nodiscard]] Arguments hipFlags(std::string_view chip) const;
};

} // namespace hipshift::toolchain
