#include "lib/support/text.h"
#include "tests/support/workspace.h"

#include <nlohmann/json.hpp>

namespace hipshift::test {
namespace {

using KernelCliffs = Workspace;

constexpr std::string_view program = R"(#include <cuda_runtime.h>
__global__ void BOUND hungry(volatile float *p) {
  float kept[180];
#pragma unroll
  for (int i = 0; i < 180; ++i) kept[i] = p[threadIdx.x];
#pragma unroll
  for (int i = 0; i < 180; ++i) p[threadIdx.x] = kept[i];
}
__global__ void tiled(float *p) {
  __shared__ float tile[9000];
  tile[threadIdx.x] = *p;
  __syncthreads();
  *p = tile[(int)p[1]];
}
__global__ void narrow(float *p) { atomicAdd(p, 1.f); }
int main() {
  hungry<<<1, 128>>>(nullptr);
  tiled<<<1, 256>>>(nullptr);
  narrow<<<9, 32>>>(nullptr);
}
)";

TEST_F(KernelCliffs, AreNamedBesideNvidiasFiguresAndTheAdviceRemovesTheSpills) {
  write("app/main.cu", replaceAll(program, "BOUND", ""));
  write("app/Makefile", "app: main.cu\n\tnvcc -O2 host.cpp main.cu -o app\n");
  write("app/host.cpp", "int unused;\n");
  for (const char *build : {"plain", "make"}) {
    const ProcessResult result = hipshift({"scan", "app", "--check", "--build", build, "--report", "report"});
    EXPECT_TRUE(ends(result, 0, "main.cu:2:1: note: on gfx942, hungry spills")) << build;
    for (const char *part :
         {"`__launch_bounds__(128)`", "narrow has blocks of 32 threads",
          "tiled reaches 12% occupancy because of its 36000 bytes of shared memory, and 50%"})
      EXPECT_TRUE(has(result.err, part)) << build;
    EXPECT_TRUE(has(result.out, "36000/36000"));
    const nlohmann::json kernels = nlohmann::json::parse(read("report/report.json"))["kernels"];
    ASSERT_EQ(kernels.size(), 3U);
    EXPECT_EQ(kernels[0]["name"], "hungry");
    EXPECT_GT(kernels[0]["nvidia"]["registers"], 180);
  }
  write("app/main.cu", replaceAll(program, "BOUND", "__launch_bounds__(128)"));
  const ProcessResult bounded = hipshift({"scan", "app", "--check", "--arch", "gfx1100,gfx90a"});
  EXPECT_TRUE(ends(bounded, 0, "on gfx90a, the compiler makes a compare-and-swap loop of 1 atomic"));
  EXPECT_FALSE(has(bounded.err, "[kernel-spills]"));
  EXPECT_FALSE(has(bounded.err, "on gfx1100, narrow"));
}

TEST_F(KernelCliffs, AWarpsSumNeedsNoAddressedShuffle) {
  write("app/main.cu", R"(#include <cstdio>
__global__ void sum(int *out) {
  int value = threadIdx.x * threadIdx.x;
  for (int step = 16; step > 0; step /= 2) value = 3 * value + __shfl_xor_sync(~0u, value, step);
  out[threadIdx.x] = value;
}
int main() {
  int *out;
  cudaMallocManaged(&out, 256);
  sum<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  for (int lane = 0; lane < 64; ++lane) std::printf("%d ", out[lane]);
}
)");
  ASSERT_TRUE(ends(hipshift({"port", "app", "-o", "out"}), 0));
  const ProcessResult code = hipshift({"env", "hipcc", "-O2", "--offload-arch=gfx942", "--cuda-device-only",
                                       "-S", "-Iout", "-xhip", "out/main.cu", "-o", "-"});
  EXPECT_TRUE(ends(code, 0, "quad_perm"));
  EXPECT_FALSE(has(code.out, "ds_bpermute"));
  expectOnBothWidths("out", hipshift({"run", "app", "--on", "cuda-emu"}).out);
}

} // namespace
} // namespace hipshift::test
