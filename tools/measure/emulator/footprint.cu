// Launches as many blocks as the argument says, with a barrier and no memory of their own.

#include <cstdio>
#include <cstdlib>
#include <sys/resource.h>

__global__ void count(unsigned *total) {
  const int all = __syncthreads_and(1);
  if (threadIdx.x == 0)
    atomicAdd(total, all);
}

int main(int, char **argv) {
  const unsigned blocks = std::atoi(argv[1]);
  unsigned *total = nullptr;
  if (cudaMallocManaged(&total, sizeof *total) != cudaSuccess)
    return 1;
  *total = 0;
  count<<<blocks, 256>>>(total);
  if (cudaDeviceSynchronize() != cudaSuccess || *total != blocks)
    return 1;
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%9u work-items: %ld MiB\n", blocks * 256, usage.ru_maxrss >> 10);
}
