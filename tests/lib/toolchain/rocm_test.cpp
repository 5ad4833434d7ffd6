#include "lib/toolchain/rocm.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>

namespace hipshift::test {
namespace {

class AmdInstallation : public Workspace {
protected:
  /// Lays out a ROCm as AMD's newer installers do, with a Clang that can only tell its version.
  void install(const fs::path &prefix, std::string_view clangVersion) {
    writeFile(path(prefix / "lib/llvm/bin/clang++"),
              fmt::format("#!/bin/sh\n[ \"$1\" = -dumpversion ] && echo {}\n", clangVersion),
              fs::perms::owner_all);
    for (const char *folder : {"include", "share"})
      fs::create_directory_symlink(real.root / folder, path(prefix / folder));
    fs::create_directory(path(prefix / "lib/llvm/amdgcn"));
  }

  ProcessResult emulate() {
    write("main.hip",
          "#include <hip/hip_runtime.h>\n__global__ void k(float x) { printf(\"%.3f\\n\", expf(x)); }\n"
          "int main() { k<<<1, 1>>>(1); return hipDeviceSynchronize(); }\n");
    return hipshift({"run", "main.hip", "--on", "hip-emu"});
  }

  const toolchain::Rocm real = toolchain::Rocm::find();
};

TEST_F(AmdInstallation, TheNewestCoreIsFoundAndTheEmulatorDoesNotUseItsClang) {
  install("rocm/core-7.9", "18.0.0git");
  install("rocm/core-7.10", "19.0.0git");
  fs::create_directory_symlink(real.deviceLibraries, path("rocm/core-7.10/lib/llvm/amdgcn/bitcode"));
  environment["ROCM_PATH"] = path("rocm");
  EXPECT_TRUE(ends(hipshift({"doctor", "--on", "hip-emu"}), 0, "in " + path("rocm/core-7.10").string()));
  EXPECT_TRUE(ends(emulate(), 0, "2.718"));
  EXPECT_TRUE(ends(run({"bash", "-c", R"(source "$0"; own_rocm)", repository() / "tools/toolchains.sh"}), 0,
                   "core-7.10\n"));
}

TEST_F(AmdInstallation, TheEmulatorTakesOtherDeviceLibrariesThanThoseOfANewerClang) {
  install("rocm", "23.0.0git");
  write("rocm/lib/llvm/amdgcn/bitcode/ocml.bc", "of a newer LLVM");
  environment["ROCM_PATH"] = path("rocm");
  environment["HIPSHIFT_DEVICE_LIBS"] = path("older");
  EXPECT_TRUE(ends(emulate(), 3, "set HIPSHIFT_DEVICE_LIBS to an older ROCm"));
  fs::create_directories(path("older/amdgcn"));
  fs::create_directory_symlink(real.deviceLibraries, path("older/amdgcn/bitcode"));
  EXPECT_TRUE(ends(emulate(), 0, "2.718"));
}

TEST_F(AmdInstallation, VersionedFoldersAreSearchedNewestFirst) {
  for (const char *folder : {"rocm/core-10.0", "rocm-6.4.3", "rocm-10.1.0", "rocm-notes"})
    fs::create_directories(path(folder));
  std::vector<fs::path> prefixes = toolchain::rocmPrefixes(path());
  std::erase_if(prefixes,
                [this](const fs::path &prefix) { return !fs::exists(prefix) || !isWithin(prefix, path()); });
  EXPECT_EQ(prefixes,
            (std::vector{path("rocm"), path("rocm/core-10.0"), path("rocm-10.1.0"), path("rocm-6.4.3")}));
}

} // namespace
} // namespace hipshift::test
