#include "lib/support/text.h"
#include "tests/support/pytorch.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

using PythonBuilds = Workspace;

/// The guide to extensions covers the second generation, and the style that keeps CUDA's names.
TEST_F(PythonBuilds, ARenamedExtensionSurvivesTheFirstGenerationOfPyTorchsHipify) {
  environment["HIPSHIFT_PYTHON"] = fetchedPython("pytorch-2.8");
  if (environment["HIPSHIFT_PYTHON"].empty())
    GTEST_SKIP() << withoutPyTorch;
  EXPECT_TRUE(ends(hipshift({"port", repository() / "samples/extension", "-o", "out", "--check"}), 0,
                   "1 of 1 unit compiles for gfx942, and the port's own build succeeds"));
  EXPECT_TRUE(has(read("out/row_sums.cu"), "threadIdx.x % HIPSHIFT_WARP_SIZE"));
}

TEST_F(PythonBuilds, WithoutPyTorchTheMessageSaysHowToGetIt) {
  environment["HIPSHIFT_PYTHON"] = "/bin/false";
  EXPECT_TRUE(
      ends(hipshift({"scan", repository() / "samples/extension", "--check"}), 3, "tools/setup pytorch"));
}

TEST_F(PythonBuilds, PyTorchsWarpFunctionsWorkOn32Lanes) {
  write("app/main.hip", R"(#include "hipshift/pytorch.h"
#include <cstdio>
using namespace hipshift::aten;
__global__ void reduce(int *out) {
  __shared__ int byWarp[4];
  const int ofWarp = WarpReduceSum<int>(threadIdx.x), ofBlock = BlockReduceMax<int>(threadIdx.x, byWarp);
  const int votes = WARP_BALLOT(threadIdx.x == 35), neighbour = WARP_SHFL_XOR<int>(threadIdx.x, 4);
  if (threadIdx.x == 32)
    out[0] = ofWarp, out[1] = votes, out[2] = neighbour;
  if (threadIdx.x == 0)
    out[3] = ofBlock;
}
int main() {
  int *out;
  (void)hipMallocManaged(&out, 16);
  reduce<<<1, 96>>>(out);
  (void)hipDeviceSynchronize();
  std::printf("%d %d %d %d\n", out[0], out[1], out[2], out[3]);
}
)");
  for (const char *header : {"pytorch.h", "warp.h"})
    write(fs::path("app/hipshift") / header, readFile(repository() / "rules/support/hipshift" / header));
  expectOnBothWidths("app", "1520 8 36 95\n");
}

TEST_F(PythonBuilds, ASetupScriptThatCallsNvccIsVerifiedThroughACommand) {
  environment["HIPSHIFT_PYTHON"] = fetchedPython("pytorch");
  if (environment["HIPSHIFT_PYTHON"].empty())
    GTEST_SKIP() << withoutPyTorch;
  write("app/votes.cu",
        R"(__global__ void vote(unsigned *out) { out[threadIdx.x] = __ballot_sync(~0u, threadIdx.x > 61); }
extern "C" unsigned lastVotes() {
  unsigned *out, last;
  cudaMalloc(&out, 256);
  vote<<<1, 64>>>(out);
  cudaMemcpy(&last, out + 63, 4, cudaMemcpyDeviceToHost);
  return last >> 30;
}
)");
  write("app/setup.py", R"(import subprocess
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

class WithNvcc(build_ext):
    def run(self):
        subprocess.check_call(["nvcc", "-arch=sm_70", "-shared", "-Xcompiler", "-fPIC", "votes.cu", "-o", "votes.so"])

setup(name="votes", ext_modules=[Extension("votes", [])], cmdclass={"build_ext": WithNvcc})
)");
  write("app/test.py", "import ctypes\nprint('votes', ctypes.CDLL('./votes.so').lastVotes())\n");
  for (const Arguments &style : {Arguments(), Arguments{"--keep-cuda"}}) {
    const ProcessResult result = hipshift(
        Arguments{"verify", "app", "--on", "cuda-emu,hip-emu", "--command", "python test.py"} + style);
    EXPECT_TRUE(ends(result, 0, "results match: 1 line, 1 buffer"));
    EXPECT_TRUE(has(result.out, "votes 3"));
  }
}

} // namespace
} // namespace hipshift::test
