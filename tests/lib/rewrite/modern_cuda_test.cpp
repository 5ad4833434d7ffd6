// tests/data/programs runs the ports of tensor cores, libcu++ and run-time compilation. Here is what is
// reported.

#include "lib/support/text.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

class ModernCuda : public Workspace {
protected:
  ProcessResult portOf(std::string_view source) {
    write("app/main.cu", source);
    return hipshift({"port", "app", "-o", "port", "--force"});
  }
};

TEST_F(ModernCuda, AKernelThatLaunchesKernelsParsesAndGetsOneFinding) {
  const ProcessResult port = portOf(R"(
template <int Depth> __global__ void split(int *out) {
  if (Depth > 0) split<Depth / 2><<<1, 32>>>(out);
  split<0><<<dim3(2), 32, 0, 0>>>(out + 1);
}
int main() { split<2><<<1, 1>>>(nullptr); }
)");
  EXPECT_TRUE(ends(port, 1, "main.cu:3:34: error: device code launches kernels here and in 1 more place"));
  EXPECT_FALSE(has(port.err, "[not-parsed]"));
}

TEST_F(ModernCuda, HardwareThatAmdLacksIsNamedWithItsAlternative) {
  const ProcessResult port = portOf(R"(
#include <cutlass/gemm/device/gemm.h>
__global__ void __cluster_dims__(2, 1, 1) k() {
  asm volatile("wgmma.fence.sync.aligned;");
  asm volatile("cp.async.bulk.commit_group;");
}
)");
  for (const char *advice : {"counterpart is Composable Kernel", "no clusters of blocks", "Use mma.sync",
                             "no tensor memory accelerator"})
    EXPECT_TRUE(ends(port, 1, advice));
}

TEST_F(ModernCuda, OnlyAProductThatAWarpMayReachAloneIsNoted) {
  constexpr std::string_view source = R"(#include <mma.h>
using namespace nvcuda::wmma;
__global__ void k(float *out, const half *in) {
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, row_major> b;
  fragment<accumulator, 16, 16, 16, float> c;
  fill_fragment(a, *in), fill_fragment(b, *in), fill_fragment(c, 0.0f);
  if (threadIdx.x < LIMIT) mma_sync(c, a, b, c);
  store_matrix_sync(out, c, 16, mem_row_major);
}
int main() { k<<<1, 128>>>(nullptr, nullptr); }
)";
  EXPECT_TRUE(ends(portOf(replaceAll(source, "LIMIT", "96")), 0, "[matrix-shuffles]"));
  EXPECT_FALSE(has(portOf(replaceAll(source, "LIMIT", "64")).err, "[matrix-shuffles]"));
}

TEST_F(ModernCuda, WarpsAreSpreadOnlyWhereTheyMustAndCanBe) {
  constexpr std::string_view source = R"(#include <cuda/barrier>
__global__ void k(int *out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  if (threadIdx.x == 0) init(&ready, blockDim.x);
  __syncthreads();
  if (threadIdx.x < WAITERS) ready.arrive_and_wait(); else (void)ready.arrive();
  out[threadIdx.x] = 1;
}
int main() { k<<<1, THREADS>>>(nullptr); }
)";
  const auto portWith = [&](std::string_view waiters, std::string_view threads) {
    return portOf(replaceAll(replaceAll(source, "WAITERS", waiters), "THREADS", threads));
  };
  EXPECT_TRUE(ends(portWith("32", "128"), 0, "[warps-spread]"));
  EXPECT_TRUE(ends(portWith("64", "128"), 0));
  EXPECT_FALSE(has(read("port/main.cu"), "spread"));
  EXPECT_TRUE(ends(portWith("32", "1024"), 1, "[spin-lock]"));
  EXPECT_TRUE(ends(portWith("16", "128"), 1, "[spin-lock]"));
}

TEST_F(ModernCuda, AProgramsOwnNamespaceCudaIsKeptApart) {
  const ProcessResult port = portOf(R"(#include <cuda/std/limits>
namespace app::cuda { int maximum() { return 1; } }
namespace app { int own() { return cuda::maximum(); } }
int main() { return app::cuda::maximum() + cuda::std::numeric_limits<bool>::max(); }
)");
  EXPECT_TRUE(ends(port, 0));
  EXPECT_TRUE(has(read("port/main.cu"), "return cuda::maximum();"));
  EXPECT_TRUE(ends(hipshift({"run", "port", "--on", "hip-emu"}), 2));
}

TEST_F(ModernCuda, WhatAStringCannotKeepIsReportedAtTheString) {
  const ProcessResult port = portOf(R"source(#include <nvrtc.h>
const char *text = "__global__ void k() {\n"
                   "  asm(\"wgmma.fence.sync.aligned;\");\n}";
int main() { nvrtcProgram program; return nvrtcCreateProgram(&program, text, 0, 0, 0, 0); }
)source");
  EXPECT_TRUE(ends(port, 1, "main.cu:2:20: error: in line 2 of this string, inline PTX is not translated"));
}

TEST_F(ModernCuda, AModuleThatTheBuildMakesIsFoundAndVerified) {
  write("app/kernel.cu", "extern \"C\" __global__ void lanes(int *out) { out[threadIdx.x] = __shfl_sync(~0u, "
                         "threadIdx.x, 3); }\n");
  write("app/main.cpp", R"(#include <cstdio>
#include <cuda.h>
int main() {
  CUcontext context; CUmodule module; CUfunction kernel; CUdeviceptr out;
  int host[64];
  void *arguments[] = {&out};
  if (cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) || cuCtxSetCurrent(context) || cuModuleLoad(&module, "made/kernel.ptx") ||
      cuModuleGetFunction(&kernel, module, "lanes") || cuMemAlloc(&out, sizeof host) ||
      cuLaunchKernel(kernel, 1, 1, 1, 64, 1, 1, 0, 0, arguments, 0) || cuMemcpyDtoH(host, out, sizeof host))
    return 1;
  printf("%d\n", host[63]);
}
)");
  write("app/Makefile",
        "all:\n\tmkdir -p made\n\tnvcc -ptx kernel.cu -o made/kernel.ptx\n\tnvcc main.cpp -o app -lcuda\n");
  const ProcessResult result = hipshift({"verify", "app", "--on", "cuda-emu,hip-emu"});
  EXPECT_TRUE(ends(result, 0));
  EXPECT_TRUE(has(result.out, "kernels run:  lanes"));
}

} // namespace
} // namespace hipshift::test
