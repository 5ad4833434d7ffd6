// A texture that blends, fetched at its texels' centres and between them, with numbers that a blend changes.
#include <cstdio>

constexpr int count = 10;

__global__ void fetch(cudaTextureObject_t texture, unsigned *out) {
  const float2 texel = tex2D<float2>(texture, 0.5f + 0.5f * threadIdx.x, 0.5f);
  out[2 * threadIdx.x] = __float_as_uint(texel.x);
  out[2 * threadIdx.x + 1] = __float_as_uint(texel.y);
}

int main() {
  const unsigned stored[count] = {0x3fc00001, 0x80000000, 0x00000000, 0x00000001, 0x807fffff,
                                  0x00800000, 0x7f7fffff, 0xff800000, 0xc2f6e979, 0x3f800000};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  cudaMallocArray(&resource.res.array.array, &format, count, 1);
  cudaMemcpy2DToArray(resource.res.array.array, 0, 0, stored, sizeof stored, sizeof stored, 1, cudaMemcpyHostToDevice);
  cudaTextureDesc description = {};
  description.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &description, nullptr);

  unsigned *out, host[4 * count];
  cudaMalloc(&out, sizeof host);
  fetch<<<1, 2 * count>>>(texture, out);
  if (cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost) != cudaSuccess)
    return 1;
  for (int texel = 0; texel < count; ++texel)
    printf("%08x: at its centre %08x %08x, halfway on %08x\n", stored[texel], host[4 * texel], host[4 * texel + 1], host[4 * texel + 2]);
}
