// Every warp function over seeded values, masks and widths, in blocks of two and a half warps.
#include <cstdio>

constexpr int threads = 80, blocks = 48, kinds = 20;

__host__ __device__ unsigned mix(unsigned x) {
  x = (x ^ x >> 16) * 0x45d9f3bu;
  x = (x ^ x >> 16) * 0x45d9f3bu;
  return x ^ x >> 16;
}

__global__ void exercise(unsigned *sums) {
  const int thread = threadIdx.y * blockDim.x + threadIdx.x, lane = thread % warpSize, warp = thread / warpSize;
  const unsigned present = warp == 2 ? 0xffffu : ~0u, id = blockIdx.x * threads + thread;
  const unsigned value = mix(id), choice = mix(blockIdx.x * 3 + warp + 99999);
  const int width = 2 << choice % (warp == 2 ? 4 : 5), step = choice >> 8 & (warp == 2 ? 15 : 31);
  int kind = 0;
  const auto note = [&](unsigned long long result) { atomicAdd(&sums[kind++], mix(result + (result >> 32) + id * 77)); };

  note(__shfl_sync(present, value, mix(id + 1) % 100 - 30, width));
  note(__shfl_up_sync(present, value, step, width));
  note(__shfl_down_sync(present, value, step, width));
  note(__shfl_xor_sync(present, value, step, width));
  note(__double_as_longlong(__shfl_down_sync(present, value * 0.5, 1, 16)));
  note(__shfl_sync(present, (short)value, 3) + sizeof __shfl_sync(present, 'c', 0));
  note(__ballot_sync(present, value & 4));

  // A computed mask, under which the warps of one wavefront take different paths.
  const bool joins = warp == 1 ? value % 3 == 0 : value % 5 != 0;
  const unsigned mask = __ballot_sync(present, joins);
  if (!joins)
    return;
  note(__ballot_sync(mask, value & 8));
  note(__any_sync(mask, value % 29 == 0) + 2 * __all_sync(mask, value % 29 != 0) + 4 * __uni_sync(mask, value % 31 == 0));
  note(__shfl_sync(mask, value, 31 - __clz(mask)));
  note(__match_any_sync(mask, value >> 30));
  note(__match_any_sync(mask, value % 16 < 8 ? 0.0 : -0.0));
  int same;
  const unsigned matched = __match_all_sync(mask, value % 41 == 0, &same);
  note(matched + same);
#if __CUDA_ARCH__ >= 800 || defined(__HIP_PLATFORM_AMD__)
  note(__reduce_add_sync(mask, value));
  note(__reduce_min_sync(mask, (int)value));
  note(__reduce_max_sync(mask, value));
  note(__reduce_and_sync(mask, value | 0xff00ff));
  note(__reduce_or_sync(mask, value & 1u << lane));
  note(__reduce_xor_sync(mask, value));
#endif
  __syncwarp(mask);
  note(lane);
}

int main() {
  unsigned *sums;
  cudaMallocManaged(&sums, kinds * sizeof *sums);
  cudaMemset(sums, 0, kinds * sizeof *sums);
  exercise<<<blocks, dim3(20, 4)>>>(sums);
  if (cudaDeviceSynchronize() != cudaSuccess)
    return 1;
  for (int kind = 0; kind < kinds; ++kind)
    std::printf("%d %08x\n", kind, sums[kind]);
  cudaDeviceProp device;
  int width = 0;
  cudaGetDeviceProperties(&device, 0);
  cudaDeviceGetAttribute(&width, cudaDevAttrWarpSize, 0);
  std::printf("widths %d %d, at least Volta %d\n", device.warpSize, width, device.major >= 7);
}
