#include "lib/support/text.h"
#include "tests/support/each_rocm.h"

namespace hipshift::test {
namespace {

class RocmVersions : public Workspace {
protected:
  ProcessResult port(const fs::path &source, const Arguments &options) {
    return hipshift(Arguments{"port", source, "-o", "port", "--force"} + options);
  }
};

TEST_F(RocmVersions, ANameOfRocm7IsANoteThereAndAnErrorBefore) {
  write("in/a.cu", "void use(cudaLaunchConfig_t *one,\n  cudaLaunchConfig_t *two);\n");
  ProcessResult result = port("in", {"--rocm", "7.2.4"});
  EXPECT_TRUE(ends(result, 0, "a.cu:1:10: note: 'cudaLaunchConfig_t' needs ROCm 7.2 [needs-rocm]"));
  EXPECT_FALSE(contains(result.err, "a.cu:2"));
  EXPECT_TRUE(
      ends(port("in", {"--rocm", "6.4"}), 1, "needs ROCm 7.2, and this port is for 6.4 [rocm-too-old]"));
  EXPECT_TRUE(ends(port("in", {"--rocm", "5.7"}), 2, "from 6.4 on"));
  EXPECT_TRUE(ends(hipshift({"explain", "cudaLaunchKernelEx"}), 0, "needs: ROCm 7.2"));
}

TEST_F(RocmVersions, TheLastErrorIsKeptByThePortOnlyIfRocm6IsAskedForOrFound) {
  const fs::path golden = testData() / "golden/last-error";
  const auto keepsErrors = [&](const Arguments &options) {
    EXPECT_TRUE(ends(port(golden / "input", options), 0));
    return contains(read("port/main.cu"), "hipshiftGetLastError");
  };
  EXPECT_FALSE(keepsErrors({"--rocm", "7"}));
  EXPECT_TRUE(keepsErrors({"--rocm", "6.4"}));
  EXPECT_EQ(hipshift({"run", "port", "--on", "hip-emu"}).out, readFile(golden / "output.txt"));
  if (oldestRocm().empty())
    GTEST_SKIP() << withoutOldestRocm;
  environment["ROCM_PATH"] = oldestRocm();
  EXPECT_TRUE(keepsErrors({}));
  EXPECT_EQ(hipshift({"run", "port", "--on", "hip-emu"}).out, readFile(golden / "output.txt"));
  // The emulator forgets the error as that ROCm does.
  EXPECT_FALSE(keepsErrors({"--rocm", "7"}));
  EXPECT_NE(hipshift({"run", "port", "--on", "hip-emu"}).out, readFile(golden / "output.txt"));
}

class OnEachRocm : public EachRocm {};
INSTANTIATE_TEST_SUITE_P(Each, OnEachRocm, EachRocm::versions(), testName);

TEST_P(OnEachRocm, TheDriversMemsetNodesKeepTheOrderOfTheirMembers) {
  write("in/a.cu", R"(#include <cstdio>
#include <cuda.h>
int main() {
  unsigned *words, result[4];
  cudaMalloc(&words, sizeof result);
  CUDA_MEMSET_NODE_PARAMS settings = {(CUdeviceptr)words, 0, 7, 4, 4, 1}, held;
  CUgraph graph;
  CUgraphNode node;
  CUgraphExec runnable;
  cuGraphCreate(&graph, 0);
  cuGraphAddMemsetNode(&node, graph, nullptr, 0, &settings, nullptr);
  cuGraphMemsetNodeGetParams(node, &held);
  held.value += 2;
  cuGraphMemsetNodeSetParams(node, &held);
  cudaGraphInstantiateWithFlags(&runnable, graph, 0);
  cudaGraphLaunch(runnable, 0);
  cudaMemcpy(result, words, sizeof result, cudaMemcpyDeviceToHost);
  std::printf("%u %u\n", result[0], result[3]);
})");
  ASSERT_TRUE(ends(hipshift({"port", "in", "-o", "port"}), 0));
  EXPECT_TRUE(ends(hipshift({"run", "port", "--on", "hip-emu"}), 0, "9 9\n"));
}

} // namespace
} // namespace hipshift::test
