#include <cstdio>

#define SHOW() std::printf("%d\n", cudaGetLastError() != cudaSuccess)

__global__ void lane(unsigned *out) { asm("mov.u32 %0, %laneid;" : "=r"(*out)); }

int main() {
  unsigned *out;
  if (cudaMalloc(&out, sizeof *out) != cudaSuccess)
    return 1;
  lane<<<1, 4096>>>(out);
  cudaDeviceSynchronize();
  SHOW();

  cudaSetDevice(99);
  cudaMemset(out, 0, sizeof *out);
  lane<<<1, 1>>>(out);
  std::printf("%d\n", cudaPeekAtLastError() == cudaErrorInvalidDevice);
  SHOW();

  // Checked at once, so it stays as it is.
  lane<<<1, 1>>>(out);
  SHOW();
}
