#include "lib/support/text.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

constexpr std::string_view program = R"(#include <cstdio>
#ifdef __CUDACC__
#define EITHER __host__ __device__
#else
#define EITHER
#endif
EITHER int twice(int value) { return 2 * value; }
__global__ void count(int *out) {
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  atomicAdd(out, twice(__shfl_xor_sync(~0u, lane, 1)));
}
int main() {
  int *out;
  cudaMallocManaged(&out, sizeof *out);
  *out = 0;
  count<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  std::printf("%d\n", *out);
}
)";
constexpr std::string_view output = "1984\n";

constexpr std::string_view makefile = "# The application.\n"
                                      "ifeq ($(shell which nvcc),)\n"
                                      "FLAGS = -DABSENT\n"
                                      "else\n"
                                      "FLAGS = -arch=sm_70 \\\n  -Xcompiler -Wall\n"
                                      "endif\n"
                                      "app: main.cu\n"
                                      "\tnvcc $(FLAGS) -o $@ $<";

class KeepCuda : public Workspace {
protected:
  void SetUp() override {
    write("app/main.cu", program);
    write("app/Makefile", makefile);
  }
  ProcessResult portInPlace() { return hipshift({"port", "app", "--in-place", "--keep-cuda"}); }
  ProcessResult askIfOutdated() { return hipshift({"scan", "app", "--fail-if-outdated"}); }
  std::string printedOn(const std::string &target) { return hipshift({"run", "app", "--on", target}).out; }
  void change(const fs::path &file, std::string_view from, std::string_view to) {
    ASSERT_TRUE(has(read(file), from));
    write(file, replaceAll(read(file), from, to));
  }
};

TEST_F(KeepCuda, OneTreeBuildsForBothVendorsAndNvidiasSideIsAsBefore) {
  EXPECT_TRUE(ends(hipshift({"port", "app", "--in-place", "--keep-cuda", "--build", "make", "--check"}), 0,
                   "unchanged in 1 of 1 unit, and the build runs the same commands"));
  EXPECT_TRUE(has(read("app/main.cu"), program.substr(program.find("  atomicAdd"))));
  EXPECT_TRUE(has(read("app/hipshift/cuda_names.h"), "#define cudaMallocManaged hipMallocManaged\n"));
  EXPECT_FALSE(has(read("app/hipshift/cuda_names.h"), "cudaMemcpy"));
  EXPECT_TRUE(ends(hipshift({"verify", "app", "--on", "cuda-emu,hip-emu"}), 0, "results match"));
  EXPECT_TRUE(
      ends(hipshift({"run", "app", "--on", "hip-nvidia", "--bundle", "bundle"}), 2, "its target is cuda"));
  fs::remove_all(path("app/hipshift"));
  EXPECT_EQ(printedOn("cuda-emu"), output);
}

TEST_F(KeepCuda, CMakeGetsTheSwitchInEveryFolder) {
  fs::copy(repository() / "samples/particles", path("particles"), fs::copy_options::recursive);
  EXPECT_TRUE(
      ends(hipshift({"port", "particles", "--in-place", "--keep-cuda", "--build", "cmake", "--check"}), 0,
           "the build runs the same commands"));
  EXPECT_TRUE(ends(hipshift({"scan", "particles", "--build", "cmake", "--fail-if-outdated"}), 0));
  EXPECT_TRUE(ends(hipshift({"verify", "particles", "--on", "cuda-emu,hip-emu"}), 0, "results match"));
}

TEST_F(KeepCuda, VerifyMakesSuchAPortIfAsked) {
  EXPECT_TRUE(ends(hipshift({"verify", "app", "--keep-cuda", "--keep", "kept", "--on", "cuda-emu,hip-emu"}),
                   0, "results match"));
  EXPECT_TRUE(has(read("kept/port/app/main.cu"), "cudaMallocManaged"));
}

TEST_F(KeepCuda, PortingAgainFollowsUpstream) {
  EXPECT_TRUE(ends(askIfOutdated(), 2, "has no hipshift/kept.toml"));
  ASSERT_TRUE(ends(portInPlace(), 0));
  EXPECT_TRUE(ends(askIfOutdated(), 0));
  change("app/main.cu", "#include <cstdio>\n", "// More lines.\n#include <cstdio>\n");
  EXPECT_TRUE(ends(askIfOutdated(), 0));

  change("app/main.cu", "*out = 0;", "cudaMemset(out, 0, sizeof *out);");
  EXPECT_TRUE(ends(askIfOutdated(), 1, "cuda_names.h:1:1: error: porting again would change this file"));
  const std::string before = read("app/main.cu");
  ASSERT_TRUE(ends(hipshift({"port", "app", "--in-place"}), 0));
  EXPECT_EQ(read("app/main.cu"), before);

  change("app/main.cu", "mov.u32 %0, %%laneid;", "mov.u32 %0, 3;");
  change("app/Makefile", "\tnvcc ", "\tnvcc -DMORE ");
  EXPECT_TRUE(ends(askIfOutdated(), 1, "Makefile:1:1: error"));
  ASSERT_TRUE(ends(portInPlace(), 0));
  EXPECT_TRUE(ends(askIfOutdated(), 0));
  EXPECT_EQ(printedOn("hip-emu"), "384\n");
}

TEST_F(KeepCuda, AnAmdSideThatAPersonChangedStays) {
  ASSERT_TRUE(ends(portInPlace(), 0));
  change("app/main.cu", "\n#else /* hipshift */", " lane = 1;\n#else /* hipshift */");
  change("app/Makefile", "--offload-arch=", "-DMINE --offload-arch=");
  const std::string source = read("app/main.cu");
  const std::string build = read("app/Makefile");
  EXPECT_TRUE(ends(portInPlace(), 0, "[amd-side-kept]"));
  EXPECT_EQ(read("app/main.cu"), source);
  EXPECT_EQ(read("app/Makefile"), build);
  EXPECT_EQ(printedOn("hip-emu"), "128\n");
}

TEST_F(KeepCuda, TheCheckNamesAKernelOrACommandThatChangedForNvidia) {
  const Arguments port = {"port", "app", "-o", "port", "--keep-cuda", "--build", "make"};
  ASSERT_TRUE(ends(hipshift(port), 0));
  change("port/main.cu", "2 * value", "3 * value");
  change("port/Makefile", "\tnvcc ", "\tnvcc -DMORE ");
  const ProcessResult checked = hipshift(port + Arguments{"--check"});
  EXPECT_TRUE(ends(checked, 1, "the port changes the device code of count(int*)"));
  EXPECT_TRUE(has(checked.err, "with the switch off, only the"));
}

TEST_F(KeepCuda, LineNumbersAndPrivateNamesAreNoChangeForNvidia) {
  change("app/main.cu", "int main() {",
         "namespace {\n__device__ int where;\n__global__ void mark() { where = __LINE__; }\n}\n"
         "int main() {\n  mark<<<1, 1>>>();");
  write("app/private.cu", "namespace {\n__device__ int lane;\n"
                          "__global__ void mark() { asm(\"mov.u32 %0, %%laneid;\" : \"=r\"(lane)); }\n}\n");
  EXPECT_TRUE(ends(hipshift({"scan", "app", "--keep-cuda", "--check"}), 0, "unchanged in 2 of 2 units"));
}

TEST_F(KeepCuda, TheCheckFindsHeadersThatTheBuildGenerates) {
  change("app/Makefile", "app: main.cu\n", "app: main.cu\n\techo '#define FACTOR 2' > made.h\n");
  change("app/main.cu", "<cstdio>", "<cstdio>\n#include \"made.h\"");
  change("app/main.cu", "2 * value", "FACTOR * value");
  EXPECT_TRUE(
      ends(hipshift({"scan", "app", "--keep-cuda", "--build", "make", "--check"}), 0, "unchanged in 1 of 1"));
}

TEST_F(KeepCuda, APatchSaysHowToBuildAndApplies) {
  const ProcessResult diff = hipshift({"port", "app", "--diff", "--keep-cuda"});
  ASSERT_TRUE(ends(diff, 0, "    make USE_HIP=1\n"));
  write("port.patch", diff.out);
  ASSERT_TRUE(ends(run({"env", "-C", "app", "git", "apply", "../port.patch"}), 0));
  EXPECT_TRUE(ends(askIfOutdated(), 0));
}

TEST_F(KeepCuda, FilesFromWindowsKeepTheirFormAndUndo) {
  const std::string saved = "\xef\xbb\xbf" + replaceAll(program, "\n", "\r\n") + "// caf\xe9";
  write("app/main.cu", saved);
  ASSERT_TRUE(ends(portInPlace(), 0));
  EXPECT_FALSE(has(replaceAll(read("app/main.cu"), "\r\n", ""), "\n"));
  EXPECT_EQ(printedOn("hip-emu"), output);
  EXPECT_TRUE(ends(askIfOutdated(), 0));
  ASSERT_TRUE(ends(hipshift({"port", "app", "--undo"}), 0));
  EXPECT_EQ(read("app/main.cu"), saved);
  EXPECT_EQ(read("app/Makefile"), makefile);
  EXPECT_FALSE(fs::exists(path("app/hipshift/kept.toml")));
}

TEST_F(KeepCuda, ALibraryThatKnowsHipIsNotEditedAndKeepsHipsNames) {
  constexpr std::string_view library = "#if defined(__HIPCC__)\n"
                                       "__device__ inline int lanes() { return __popcll(__ballot(1)); }\n"
                                       "#elif defined(__CUDACC__)\n"
                                       "__device__ inline int lanes() { return __popc(__activemask()); }\n"
                                       "#endif\n";
  write("app/third/glm/lanes.hpp", library);
  change("app/main.cu", "#include <cstdio>\n", "#include <cstdio>\n#include \"third/glm/lanes.hpp\"\n");
  change("app/main.cu", "twice(__shfl_xor_sync(~0u, lane, 1))", "lanes()");
  ASSERT_TRUE(ends(portInPlace(), 0));
  EXPECT_EQ(read("app/third/glm/lanes.hpp"), library);
  EXPECT_EQ(printedOn("hip-emu"), "4096\n");
}

TEST_F(KeepCuda, ABuildsOwnSwitchIsFollowed) {
  constexpr std::string_view own = "ifdef USE_HIP\nCOMPILER = hipcc\nelse\nCOMPILER = nvcc\nendif\n"
                                   "app: main.cu\n\t$(COMPILER) -o $@ $<\n";
  write("app/Makefile", own);
  ASSERT_TRUE(ends(portInPlace(), 0));
  EXPECT_TRUE(read("app/Makefile").ends_with(own));
  EXPECT_EQ(printedOn("hip-emu"), output);
}

TEST_F(KeepCuda, TheSourcesOwnSwitchIsTurnedOnWithNoEdit) {
  constexpr std::string_view bridge =
      "#ifdef ON_AMD\n#include <hip/hip_runtime.h>\n#define gpuWait hipDeviceSynchronize\n"
      "#else\n#include <cuda_runtime.h>\n#define gpuWait cudaDeviceSynchronize\n#endif\n";
  write("app/bridge.cuh", bridge);
  change("app/main.cu", "<cstdio>", "<cstdio>\n#include \"bridge.cuh\"");
  change("app/main.cu", "  count<<<", "  gpuWait();\n  count<<<");
  ASSERT_TRUE(ends(portInPlace(), 0, "[own-switch]"));
  EXPECT_EQ(read("app/bridge.cuh"), bridge);
  EXPECT_FALSE(has(read("app/main.cu"), "hipDeviceSynchronize"));
  EXPECT_EQ(printedOn("hip-emu"), output);
  EXPECT_TRUE(ends(askIfOutdated(), 0));
}

TEST_F(KeepCuda, WhatItCannotKeepIsRefused) {
  EXPECT_TRUE(ends(hipshift({"scan", "app/main.cu", "--keep-cuda"}), 2, "takes a folder"));
  write("common/check.h", "inline bool works() { return cudaGetLastError() == cudaSuccess; }\n");
  change("app/main.cu", "<cstdio>", "<cstdio>\n#include \"../common/check.h\"");
  EXPECT_TRUE(ends(portInPlace(), 2, "check.h lies outside"));
  EXPECT_FALSE(fs::exists(path("app/hipshift")));
  write("app/hipshift/kept.toml", "format = 2\n");
  EXPECT_TRUE(ends(hipshift({"scan", "app"}), 2, "kept.toml"));
}

} // namespace
} // namespace hipshift::test
