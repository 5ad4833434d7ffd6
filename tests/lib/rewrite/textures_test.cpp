// tests/data/programs compares the values that textures and surfaces give with an NVIDIA GPU's.

#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

using Textures = Workspace;

TEST_F(Textures, TheHardwarePathCompilesAndCFilesCanMakeArrays) {
  write("app/sample.cu", R"(
__global__ void sample(cudaTextureObject_t image, float4 *out) {
  out[0] = tex2D<float4>(image, 0.5f, 0.5f);
  out[1].x = tex1Dfetch<int>(image, 3) + tex1DGrad<float>(image, 0.5f, 0.1f, 0.1f);
}
)");
  write("app/make.c", R"(#include <cuda_runtime_api.h>
cudaError_t make(cudaArray_t *array, const struct cudaChannelFormatDesc *format) {
  return cudaMallocArray(array, format, 4, 4, 0);
}
)");
  EXPECT_TRUE(ends(hipshift({"port", "app", "-o", "port", "--check", "--arch", "gfx90a"}), 0, "[texture]"));
}

TEST_F(Textures, WhatIsNotSuppliedNeedsAPerson) {
  write("app/main.cu", R"(
cudaResourceViewDesc view;
void map(cudaArray_t *array, cudaGraphicsResource_t image) { cudaGraphicsSubResourceGetMappedArray(array, image, 0, 0); }
)");
  const ProcessResult port = hipshift({"port", "app", "-o", "port", "--no-parse"});
  EXPECT_TRUE(ends(port, 1, "Views are not supplied"));
  EXPECT_TRUE(has(port.err, "arrays are not ROCm's images"));
}

TEST_F(Textures, AWriteOutsideASurfaceTrapsByDefault) {
  write("app/main.cu", R"(
__global__ void store(cudaSurfaceObject_t surface) { surf1Dwrite(1, surface, 4 * threadIdx.x); }
int main() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaResourceDesc resource = {};
  cudaSurfaceObject_t surface;
  cudaMallocArray(&resource.res.array.array, &format, 5, 0, cudaArraySurfaceLoadStore);
  cudaCreateSurfaceObject(&surface, &resource);
  store<<<1, 6>>>(surface);
  return cudaDeviceSynchronize();
}
)");
  ASSERT_TRUE(ends(hipshift({"port", "app", "-o", "port"}), 0));
  const ProcessResult result = hipshift({"run", "port", "--on", "hip-emu"});
  EXPECT_TRUE(ends(result, 134, "fault: trap"));
  EXPECT_TRUE(has(result.err, "thread (5, 0, 0)"));
}

} // namespace
} // namespace hipshift::test
