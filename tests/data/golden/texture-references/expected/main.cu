// CUDA 11's texture references.
#include <hip/hip_runtime.h>
#include "hipshift/array_copies.h"
#include "hipshift/arrays.h"
#include "hipshift/texture_functions.h"
#include "hipshift/texture_references.h"
#include <cstdio>

static __device__ hipshift::texture<int> linear;
static __device__ hipshift::texture<uchar4, hipTextureType2D, hipReadModeNormalizedFloat> picture;
static __device__ hipshift::texture<float, 2> pitched;

__global__ void fetch(float *out) {
  out[0] = hipshift::tex1Dfetch(linear, 2);
  out[1] = hipshift::tex2D(picture, 1.25f, 0.25f).y;
  out[2] = hipshift::tex2D(pitched, 1.0f, 0.5f);
}

int main() {
  const int numbers[4] = {1, 2, 3, 4};
  const uchar4 pixels[4] = {{0, 51, 0, 0}, {0, 102, 0, 0}, {}, {}};
  const float row[2] = {10, 20};
  int *memory;
  float *out, *rows, host[3];
  size_t pitch;
  hipMalloc(&memory, sizeof numbers);
  hipMalloc(&out, sizeof host);
  hipMemcpy(memory, numbers, sizeof numbers, hipMemcpyHostToDevice);
  hipshift::bind_texture(0, linear, memory, sizeof numbers);

  hipArray *array;
  const hipChannelFormatDesc format = hipCreateChannelDesc<uchar4>();
  hipshiftMallocArray(&array, &format, 2, 2);
  hipshiftMemcpy2DToArray(array, 0, 0, pixels, 8, 8, 2, hipMemcpyHostToDevice);
  picture.normalized = true;
  picture.addressMode[0] = hipAddressModeWrap;
  hipshift::bind_texture_to_array(picture, array, format);

  hipMallocPitch(&rows, &pitch, sizeof row, 1);
  hipMemcpy(rows, row, sizeof row, hipMemcpyHostToDevice);
  pitched.filterMode = hipFilterModeLinear;
  const hipChannelFormatDesc single = hipCreateChannelDesc<float>();
  hipshift::bind_texture_2d(nullptr, &pitched, rows, &single, 2, 1, pitch);

  fetch<<<1, 1>>>(out);
  hipMemcpy(host, out, sizeof host, hipMemcpyDeviceToHost);
  std::printf("%g %g %g %d\n", host[0], host[1], host[2], hipshift::unbind_texture(linear) == hipSuccess);
}
