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

/// The script that starts programs with the C library that the ROCm at `root` needs, which only the one that
/// the set-up fetches has; else empty.
fs::path starterOf(const fs::path &root);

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
  /// Nothing where `find` would throw.
  static std::optional<Rocm> findIfAny();
  /// As `find`, with hipshift's Clang, whose LLVM is the emulator's, and with device libraries that it can
  /// read.
  static Rocm forEmulator();

  [[nodiscard]] std::string description() const;
  /// The command that runs its hipcc or hipconfig, or the fetched ROCm's if its own are missing or cannot
  /// start here. Empty if there is neither.
  [[nodiscard]] Arguments program(std::string_view name) const;
  /// The variables with which a port's own make or cmake finds this ROCm and its compilers.
  [[nodiscard]] std::map<std::string, std::string> buildEnvironment() const;
  /// Flags for host-only C and C++ that calls HIP.
  [[nodiscard]] Arguments hostFlags() const;
  /// Flags that compile HIP, kernels included, for `chip`.
  [[nodiscard]] Arguments hipFlags(std::string_view chip) const;
};

} // namespace hipshift::toolchain
