#include "lib/support/text.h"
#include "lib/toolchain/cuda.h"
#include "lib/toolchain/defaults.h"
#include "lib/toolchain/rocm.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>

namespace hipshift::test {
namespace {

/// A program that the build was configured with.
std::string buildTool(const std::string &variable) {
  const std::string cache = readFile(installedPath("CMakeCache.txt"));
  for (const std::string_view line : splitLines(cache))
    if (line.starts_with(variable + ":"))
      return std::string(line.substr(line.find('=') + 1));
  return {};
}

class Installation : public Workspace {
protected:
  /// Installs, and then moves the tree to `prefix`.
  void install() {
    ASSERT_TRUE(ends(
        run({buildTool("CMAKE_COMMAND"), "--install", installedPath(""), "--prefix", path("first")}), 0));
    fs::rename(path("first"), path(prefix));
  }

  ProcessResult installed(const Arguments &arguments) {
    return run(Arguments{path(prefix / "bin/hipshift")} + arguments);
  }

  /// The checkout cannot go while the tests run, so this shows that nothing leads back to it.
  void expectSelfContained() {
    for (const fs::directory_entry &entry : fs::recursive_directory_iterator(path(prefix)))
      EXPECT_TRUE(isWithin(entry, path(prefix))) << entry;
    for (const fs::directory_entry &entry : fs::directory_iterator(installedPath("share/hipshift")))
      EXPECT_TRUE(fs::exists(path(prefix / "share/hipshift" / entry.path().filename()))) << entry;
    for (const fs::directory_entry &entry : fs::recursive_directory_iterator(installedPath("lib/hipshift")))
      EXPECT_TRUE(fs::exists(path(prefix / entry.path().lexically_relative(installedPath(""))))) << entry;
    const ProcessResult libraries = run(
        {"ldd", path(prefix / "libexec/hipshift"), path(prefix / "lib/hipshift/emulator/libamdhip64.so")});
    EXPECT_TRUE(ends(libraries, 0, "libLLVM"));
    EXPECT_FALSE(contains(libraries.out, installedPath("").string())) << libraries.out;
  }

  void expectToPortAndRun() {
    write("in/a.cu", R"(#include <cstdio>
__global__ void k(int *out) { out[threadIdx.x] = __shfl_sync(~0u, (int)threadIdx.x, 0); }
int main() {
  int *out;
  cudaMallocManaged(&out, 64 * sizeof(int));
  k<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  std::printf("%d\n", out[40]);
}
)");
    ASSERT_TRUE(ends(installed({"port", "in", "-o", "out", "--check", "--report", "report"}), 0));
    const ProcessResult result = installed({"run", "out", "--on", "hip-emu"});
    EXPECT_EQ(result.out, "32\n") << result.err;
  }

  void expectToVerifyALibraryCallInOneTree() {
    write("blas/a.cu", R"(#include <cstdio>
#include <cublas_v2.h>
int main() {
  float values[] = {1, 2, 3}, *onDevice, dot;
  cublasHandle_t handle;
  cublasCreate(&handle);
  cudaMalloc(&onDevice, sizeof values);
  cudaMemcpy(onDevice, values, sizeof values, cudaMemcpyHostToDevice);
  cublasSdot(handle, 3, onDevice, 1, onDevice, 1, &dot);
  std::printf("%g\n", dot);
}
)");
    EXPECT_TRUE(
        ends(installed({"verify", "blas", "--keep-cuda", "--on", "cuda-emu,hip-emu"}), 0, "results match"));
  }

  fs::path prefix = "my t\xC3\xB6ols";
};

TEST_F(Installation, WorksAfterItIsMoved) {
  install();
  expectSelfContained();
  expectToPortAndRun();
  expectToVerifyALibraryCallInOneTree();
  EXPECT_TRUE(
      ends(run({path(prefix / "lib/hipshift/hipify/hipify-perl"), "in/a.cu"}), 0, "hipMallocManaged"));
  EXPECT_EQ(read(prefix / "share/bash-completion/completions/hipshift"),
            hipshift({"completion", "bash"}).out);
  EXPECT_EQ(read(prefix / "share/doc/hipshift/LICENSE"), readFile(repository() / "LICENSE"));
}

TEST_F(Installation, APackageOnAnotherMachineAsksForSetUpAndThenWorks) {
  ASSERT_TRUE(ends(run({buildTool("CMAKE_CPACK_COMMAND"), "--config", installedPath("CPackConfig.cmake"),
                        "-G", "TGZ", "-B", path(), "-D", "CPACK_PACKAGE_FILE_NAME=hipshift"}),
                   0));
  ASSERT_TRUE(ends(run({"tar", "xf", "hipshift.tar.gz"}), 0));
  prefix = "hipshift";
  expectSelfContained();

  // Spoil each mention of this machine's toolchains.
  for (const char *program : {"bin/hipshift", "libexec/hipshift", "lib/hipshift/emulator/libamdhip64.so"}) {
    const fs::path file = fs::canonical(path(prefix / program));
    std::string bytes = readFile(file);
    for (const std::string folder :
         {toolchain::buildDefaults.llvm, toolchain::buildDefaults.cuda, toolchain::buildDefaults.rocm})
      if (!folder.empty())
        bytes = replaceAll(bytes, folder, "/" + std::string(folder.size() - 1, 'x'));
    writeFile(file, bytes, fs::perms::owner_all);
  }
  const ProcessResult lost = installed({"--version"});
  if (lost.succeeded())
    GTEST_SKIP() << "the system's loader finds LLVM by itself";
  EXPECT_TRUE(ends(lost, 3, "hipshift-setup once"));
  ASSERT_TRUE(
      ends(run({"env", fmt::format("HIPSHIFT_LLVM={}", toolchain::buildDefaults.llvm),
                "CUDA_PATH=" + toolchain::CudaToolkit::find().root.string(),
                "ROCM_PATH=" + toolchain::Rocm::find().root.string(), path(prefix / "bin/hipshift-setup")}),
           0, "is ready"));
  expectToPortAndRun();
  expectToVerifyALibraryCallInOneTree();
}

TEST_F(Installation, TheDebianPackageUnpacksToAWorkingProgram) {
  if (!findProgram("dpkg-deb"))
    GTEST_SKIP() << "there is no dpkg-deb";
  ASSERT_TRUE(ends(run({buildTool("CMAKE_CPACK_COMMAND"), "--config", installedPath("CPackConfig.cmake"),
                        "-G", "DEB", "-B", path(), "-D", "CPACK_DEBIAN_FILE_NAME=hipshift.deb"}),
                   0));
  ASSERT_TRUE(ends(run({"dpkg-deb", "-x", "hipshift.deb", "root"}), 0));
  prefix = "root/usr";
  expectSelfContained();
  EXPECT_TRUE(
      ends(installed({"port", prefix / "share/hipshift/samples/square", "-o", "out", "--no-parse"}), 0));
}

class Completion : public Workspace {
protected:
  /// What bash offers for the last of the words.
  std::string inBash(const Arguments &words) {
    write("script", hipshift({"completion", "bash"}).out);
    return run(Arguments{
                   "bash", "-c",
                   R"(. ./script; COMP_WORDS=("$0" "$@"); COMP_CWORD=$#; _hipshift; echo "${COMPREPLY[*]}")",
                   "hipshift"} +
               words)
        .out;
  }
};

TEST_F(Completion, BashOffersCommandsOptionsAndValues) {
  EXPECT_EQ(inBash({"hipify"}), "hipify-perl hipify-clang\n");
  EXPECT_EQ(inBash({"port", "src", "--in-"}), "--in-place\n");
  EXPECT_EQ(inBash({"port", "--warp", ""}), "cuda native\n");
  EXPECT_EQ(inBash({"port", "--warp", "=", "n"}), "native\n");
  EXPECT_EQ(inBash({"run", "--on", "hip-e"}), "hip-emu\n");
  EXPECT_EQ(inBash({"hipify-perl", "-inp"}), "-inplace\n");
  EXPECT_EQ(inBash({"completion", "f"}), "fish\n");
  // With no offer, bash completes paths.
  EXPECT_EQ(inBash({"port", "-o", ""}), "\n");
}

TEST_F(Completion, FishOffersTheSame) {
  if (!findProgram("fish"))
    GTEST_SKIP() << "there is no fish";
  write("script", hipshift({"completion", "fish"}).out);
  const auto inFish = [this](const std::string &line) {
    return run({"fish", "--no-config", "-c", "source script; complete -C '" + line + "'"}).out;
  };
  EXPECT_TRUE(inFish("hipshift po").starts_with("port\t"));
  EXPECT_TRUE(inFish("hipshift port --in-").starts_with("--in-place\t"));
  EXPECT_TRUE(inFish("hipshift port --warp n").starts_with("native"));
}

} // namespace
} // namespace hipshift::test
