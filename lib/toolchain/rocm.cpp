#include "lib/toolchain/rocm.h"

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/defaults.h"
#include "lib/toolchain/llvm.h"
#include "lib/toolchain/search.h"

#include <fmt/format.h>

namespace hipshift::toolchain {
namespace {

/// AMD's packages keep the bitcode in amdgcn/; Debian's below a versioned lib/llvm-N/lib/clang/N.
fs::path findDeviceLibraries(const fs::path &root) {
  constexpr int oldestLlvm = 17;
  constexpr int newestLlvm = 22;
  std::vector<fs::path> choices = {"amdgcn/bitcode"};
  for (int version = newestLlvm; version >= oldestLlvm; --version)
    choices.emplace_back(fmt::format("lib/llvm-{0}/lib/clang/{0}/amdgcn/bitcode", version));
  fs::path found = firstExisting(root, choices);
  if (found.empty())
    throw inconclusive("the ROCm in {} has no device libraries: install rocm-device-libs", root.string());
  return found;
}

/// The name's last two digits are the minor version and the stepping. Generations from 10 on use 32 lanes.
int wavefrontWidth(std::string_view chip) {
  return split(chip, ':').front().size() > std::string_view("gfx942").size() ? 32 : 64;
}

} // namespace

void requireAmdChipName(std::string_view chip) {
  const std::string_view base = split(chip, ':').front();
  const bool plausible = base.starts_with("gfx") && (base.size() == 6 || base.size() == 7) &&
                         base.find_first_not_of("0123456789abcdef", 3) == std::string_view::npos;
  if (!plausible)
    throw badInput("'{}' is not an AMD GPU's name, such as gfx942, gfx90a or gfx1100", chip);
}

Rocm Rocm::find() {
  Rocm rocm;
  rocm.root =
      findPrefix({.what = "ROCm",
                  .variable = "ROCM_PATH",
                  .candidates = {prefixOfProgram("hipconfig"), "/opt/rocm", buildDefaults.rocm, "/usr"},
                  .markers = {"include/hip/hip_runtime.h"}});
  const fs::path versionHeader = rocm.root / "include/hip/hip_version.h";
  rocm.major = definedInteger(versionHeader, "HIP_VERSION_MAJOR");
  rocm.minor = definedInteger(versionHeader, "HIP_VERSION_MINOR");
  if (std::pair(rocm.major, rocm.minor) < std::pair(6, 4))
    throw inconclusive("{} in {} is too old: set ROCM_PATH to 6.4 or later", rocm.description(),
                       rocm.root.string());
  rocm.clang = firstExisting(rocm.root, {"llvm/bin/clang++", "lib/llvm/bin/clang++"});
  if (rocm.clang.empty())
    rocm.clang = findClang();
  rocm.deviceLibraries = findDeviceLibraries(rocm.root);
  const fs::path runtime = firstExisting(
      rocm.root, {"lib/libamdhip64.so", "lib64/libamdhip64.so", "lib/x86_64-linux-gnu/libamdhip64.so"});
  if (!runtime.empty())
    rocm.libraryFolder = fs::canonical(runtime).parent_path();
  return rocm;
}

std::string Rocm::description() const { return fmt::format("ROCm {}.{}", major, minor); }

Arguments Rocm::hostFlags() const {
  const Arguments platform = {"-D__HIP_PLATFORM_AMD__"};
  // Naming /usr/include again would move it ahead of the C++ library's headers.
  return root == "/usr" ? platform : platform + Arguments{"-isystem", root / "include"};
}

Arguments Rocm::hipFlags(std::string_view chip) const {
  Arguments flags = hostFlags() + Arguments{"-x", "hip", fmt::format("--offload-arch={}", chip),
                                            "--rocm-path=" + root.string(),
                                            "--rocm-device-lib-path=" + deviceLibraries.string()};
  // ROCm 6's headers read a macro that Clang 22 no longer defines.
  if (major < 7)
    flags = flags + Arguments{fmt::format("-D__AMDGCN_WAVEFRONT_SIZE={}", wavefrontWidth(chip)),
                              "-Wno-macro-redefined"};
  return flags;
}

} // namespace hipshift::toolchain
