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

TEST_F(KernelCliffs, AreNamedBesideNvidiasFigures) {
  // hipshift adds no bound itself, since another configuration launches the kernel too.
  write("app/main.cu", replaceAll(program, "BOUND", "") +
                           "#ifdef LARGE\nvoid other() { hungry<<<1, 1024>>>(0); }\n#endif\n");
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
}

TEST_F(KernelCliffs, ACheckAddsTheBoundThatStopsSpillsAndKeepsHandEdits) {
  write("app/main.cu", replaceAll(program, "BOUND ", ""));
  const Arguments check = {"port", "app", "-o", "out", "--check"};
  write("app/old.txt", "");
  ASSERT_TRUE(ends(hipshift({"port", "app", "-o", "out"}), 0));
  fs::remove(path("app/old.txt"));
  const ProcessResult first = hipshift(check);
  EXPECT_TRUE(has(first.err, "[output-removed]"));
  EXPECT_TRUE(ends(first, 0, "hungry gets `__launch_bounds__(128)`"));
  EXPECT_FALSE(has(first.err, "[kernel-spills]"));
  EXPECT_TRUE(has(read("out/main.cu"), "__global__ __launch_bounds__(128) void hungry"));
  EXPECT_TRUE(has(read("out/main.cu"), "__global__ void tiled"));
  write("out/main.cu", read("out/main.cu") + "// mine\n");
  EXPECT_TRUE(ends(hipshift(check), 0, "[hand-edit-kept]"));
}

TEST_F(KernelCliffs, FloatsAreAddedInHardwareWhereAllMemoryIsTheGpus) {
  const std::string summing = R"(#include <cstdio>
__global__ void sum(float *p) { atomicAdd(p, threadIdx.x); }
int main() {
  float *p, total = 0;
  ALLOCATE(&p, 4);
  cudaMemset(p, 0, 4);
  sum<<<3, 32>>>(p);
  cudaMemcpy(&total, p, 4, cudaMemcpyDefault);
  std::printf("%g\n", total);
}
)";
  for (const std::string allocate : {"cudaMalloc", "cudaMallocManaged"}) {
    write(allocate + "/main.cu", replaceAll(summing, "ALLOCATE", allocate));
    const ProcessResult port =
        hipshift({"port", allocate, "-o", allocate + "-hip", "--check", "--arch", "gfx1100,gfx90a"});
    EXPECT_TRUE(ends(port, 0, "on gfx90a, sum has blocks of 32 threads"));
    EXPECT_FALSE(has(port.err, "on gfx1100, sum"));
    EXPECT_EQ(contains(port.err, "on gfx90a, the compiler makes a compare-and-swap loop of 1 atomic"),
              allocate != "cudaMalloc")
        << port.err;
    EXPECT_EQ(hipshift({"run", allocate + "-hip", "--on", "hip-emu:gfx90a"}).out, "1488\n");
  }
  write("cudaMalloc/Makefile", "libsum.so: main.cu\n\tnvcc -shared main.cu -o libsum.so\n");
  ASSERT_TRUE(ends(hipshift({"port", "cudaMalloc", "-o", "library"}), 0));
  EXPECT_FALSE(has(read("library/main.cu"), "device_atomics.h"));
}

TEST_F(KernelCliffs, AWarpsSumNeedsNoAddressedShuffle) {
  write("app/main.cu", R"(#include <cstdio>
__global__ void sum(int *out) {
  unsigned value = threadIdx.x * threadIdx.x;
  for (int step = 16; step > 0; step /= 2) value = 3 * value + __shfl_xor_sync(~0u, value, step);
  for (int step = 8; step > 0; step /= 2)
    value = 5 * __shfl_up_sync(~0u, value, step, 16) + __shfl_down_sync(~0u, value, step, 16);
  out[threadIdx.x] = value + __shfl_down_sync(~0u, value, 16) - __shfl_up_sync(~0u, value, 2, 8);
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
