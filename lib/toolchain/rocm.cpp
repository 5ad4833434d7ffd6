#include "lib/toolchain/rocm.h"

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/defaults.h"
#include "lib/toolchain/llvm.h"
#include "lib/toolchain/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace hipshift::toolchain {
namespace {

constexpr int ownLlvm = 22;

/// The entries whose names are `start` and a version, the newest first.
std::vector<fs::path> newestFirst(const fs::path &folder, std::string_view start) {
  std::vector<fs::path> found;
  std::error_code missing;
  for (const fs::path &entry : fs::directory_iterator(folder, missing))
    if (const std::string name = entry.filename();
        name.starts_with(start) && name.find_first_of("0123456789", start.size()) == start.size())
      found.push_back(entry);
  std::ranges::sort(found, [](const fs::path &first, const fs::path &second) {
    return ::strverscmp(first.c_str(), second.c_str()) > 0;
  });
  return found;
}

std::vector<fs::path> withCores(const fs::path &place) {
  std::vector<fs::path> prefixes = {place, place / "core"};
  std::ranges::move(newestFirst(place, "core-"), std::back_inserter(prefixes));
  return prefixes;
}

/// Debian keeps the bitcode below a versioned lib/llvm-N/lib/clang/N, and AMD has moved it twice.
fs::path deviceLibrariesIn(const fs::path &root) {
  constexpr int oldestLlvm = 17;
  std::vector<fs::path> choices = {"amdgcn/bitcode", "lib/llvm/amdgcn/bitcode"};
  for (const fs::path &resources : newestFirst(root / "lib/llvm/lib/clang", ""))
    choices.push_back(resources / "lib/amdgcn/bitcode");
  for (int version = ownLlvm; version >= oldestLlvm; --version)
    choices.emplace_back(fmt::format("lib/llvm-{0}/lib/clang/{0}/amdgcn/bitcode", version));
  return firstExisting(root, choices);
}

const std::vector<fs::path> libraryFolders = {"lib", "lib64", "lib/x86_64-linux-gnu"};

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

std::vector<fs::path> rocmPrefixes(const fs::path &opt) {
  std::vector<fs::path> places = {environmentVariable("ROCM_PATH"), prefixOfProgram("hipconfig"),
                                  opt / "rocm"};
  std::ranges::move(newestFirst(opt, "rocm-"), std::back_inserter(places));
  std::vector<fs::path> prefixes;
  for (const fs::path &place : places)
    if (!place.empty())
      std::ranges::move(withCores(place), std::back_inserter(prefixes));
  return prefixes;
}

fs::path machineHipRuntimeFolder() {
  std::vector<fs::path> prefixes = rocmPrefixes();
  prefixes.emplace_back("/usr");
  for (const fs::path &prefix : prefixes)
    for (const fs::path &folder : libraryFolders)
      if (!newestFirst(prefix / folder, "libamdhip64.so.").empty())
        return fs::absolute(prefix / folder);
  return {};
}

fs::path starterOf(const fs::path &root) { return firstExisting(root, {"libexec/hipshift-start"}); }

Rocm Rocm::find() {
  std::vector<fs::path> candidates = rocmPrefixes();
  candidates.insert(candidates.end(), {buildDefaults.rocm, "/usr"});
  Rocm rocm;
  rocm.root = findPrefix({.what = "ROCm",
                          .variable = "ROCM_PATH",
                          .candidates = candidates,
                          .markers = {"include/hip/hip_runtime.h"},
                          .meaningsOf = withCores});
  const fs::path versionHeader = rocm.root / "include/hip/hip_version.h";
  rocm.major = definedInteger(versionHeader, "HIP_VERSION_MAJOR");
  rocm.minor = definedInteger(versionHeader, "HIP_VERSION_MINOR");
  if (std::pair(rocm.major, rocm.minor) < std::pair(6, 4))
    throw inconclusive("{} in {} is too old: set ROCM_PATH to 6.4 or later", rocm.description(),
                       rocm.root.string());
  rocm.clang = firstExisting(rocm.root, {"llvm/bin/clang++", "lib/llvm/bin/clang++"});
  if (rocm.clang.empty())
    rocm.clang = findClang();
  rocm.deviceLibraries = deviceLibrariesIn(rocm.root);
  if (rocm.deviceLibraries.empty())
    throw inconclusive("the ROCm in {} has no device libraries: install rocm-device-libs",
                       rocm.root.string());
  for (const fs::path &folder : libraryFolders)
    if (const fs::path runtime = firstExisting(rocm.root / folder, {"libamdhip64.so"});
        !runtime.empty() && rocm.libraryFolder.empty())
      rocm.libraryFolder = fs::canonical(runtime).parent_path();
  return rocm;
}

std::optional<Rocm> Rocm::findIfAny() {
  try {
    return find();
  } catch (const Error &) {
    return std::nullopt;
  }
}

Rocm Rocm::forEmulator() {
  Rocm rocm = find();
  const fs::path theirs = std::exchange(rocm.clang, findClang());
  if (theirs == rocm.clang)
    return rocm;
  // LLVM reads the bitcode of older versions, and not that of newer ones.
  const std::string version(trim(runProcess({.arguments = {theirs, "-dumpversion"}}).out));
  if (std::strtol(version.c_str(), nullptr, 10) <= ownLlvm)
    return rocm;
  const std::string chosen = environmentVariable("HIPSHIFT_DEVICE_LIBS");
  const std::vector<fs::path> prefixes =
      chosen.empty()
          ? std::vector<fs::path>{installedPath("lib/hipshift/toolchains/HIPSHIFT_DEVICE_LIBS"),
                                  buildDefaults.deviceLibraries, buildDefaults.debianRocm, buildDefaults.rocm}
          : std::vector<fs::path>{chosen};
  for (const fs::path &prefix : prefixes)
    if (fs::path readable = prefix.empty() || prefix == rocm.root ? fs::path() : deviceLibrariesIn(prefix);
        !readable.empty()) {
      rocm.deviceLibraries = std::move(readable);
      return rocm;
    }
  throw inconclusive("the device libraries in {} are for Clang {}, and the emulator's LLVM {} cannot read "
                     "them: run the set-up again, or set HIPSHIFT_DEVICE_LIBS to an older ROCm",
                     rocm.root.string(), version, ownLlvm);
}

std::string Rocm::description() const { return fmt::format("ROCm {}.{}", major, minor); }

Arguments Rocm::program(std::string_view name) const {
  for (const fs::path &prefix : {root, fs::path(buildDefaults.debianRocm)}) {
    if (const fs::path starter = prefix.empty() ? prefix : starterOf(prefix); !starter.empty())
      return {starter, prefix / "libexec" / name};
    if (prefix == root && fs::exists(root / "bin" / name) && fs::exists(root / "bin/hipconfig") &&
        runProcess({.arguments = {root / "bin/hipconfig", "--version"}}).succeeded())
      return {root / "bin" / name};
  }
  return {};
}

std::map<std::string, std::string> Rocm::buildEnvironment() const {
  std::map<std::string, std::string> variables = {{"ROCM_PATH", root}, {"HIP_PATH", root}};
  const auto prepend = [&](const char *name, Arguments folders) {
    folders.push_back(environmentVariable(name));
    std::erase(folders, "");
    variables[name] = join(folders, ":");
  };
  // The fetched ROCm brings compilers that can link with it.
  const fs::path compilers = starterOf(root).empty() ? fs::path() : root / "compilers";
  prepend("PATH", {root / "bin", compilers});
  prepend("CMAKE_PREFIX_PATH", {root});
  if (!compilers.empty()) {
    variables["HIPCXX"] = compilers / "clang++";
    prepend("CPLUS_INCLUDE_PATH", {installedPath("share/hipshift/rules/older_gcc")});
  }
  return variables;
}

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
