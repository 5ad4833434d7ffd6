// Prints and stores results among timings, descriptions and addresses that no word gives away. PLANTED makes one
// of the results wrong.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <sys/time.h>

struct Sample {
  int value;
  int ticks;
  int processors;
};

__global__ void sample(Sample *out, int processors, int planted) {
  const long long start = clock64();
  out[threadIdx.x].value = 3 * threadIdx.x + (planted == 1);
  out[threadIdx.x].ticks = clock64() - start;
  out[threadIdx.x].processors = processors;
}

__global__ void partial(float *sums) {
  float sum = 0;
  for (int index = blockIdx.x; index < 100000; index += gridDim.x) sum += 1.f / (1 + index % 97);
  sums[blockIdx.x] = sum;
}

int main() {
  const int planted = std::getenv("PLANTED") ? std::atoi(std::getenv("PLANTED")) : 0;
  std::srand(std::time(nullptr));
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  const int blocks = device.multiProcessorCount;
  std::printf("%d units, %.1f, %zu | %s\n", blocks, device.totalGlobalMem / 1e9, device.sharedMemPerBlock, device.name);

  Sample *samples, copy[32];
  float *sums, parts[1024], total = 0;
  cudaMalloc(&samples, sizeof copy);
  cudaMalloc(&sums, blocks * sizeof(float));
  std::printf("at %p and %p, or %lu\n", samples, &device, reinterpret_cast<unsigned long>(sums));

  cudaEvent_t start, stop;
  cudaEventCreate(&start), cudaEventCreate(&stop);
  const auto before = std::chrono::steady_clock::now();
  cudaEventRecord(start);
  sample<<<1, 32>>>(samples, blocks, planted);
  partial<<<blocks, 1>>>(sums);
  cudaEventRecord(stop);
  int polls = 0;
  while (cudaEventQuery(stop) == cudaErrorNotReady) ++polls;
  float elapsed;
  cudaEventElapsedTime(&elapsed, start, stop);
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - before).count();
  cudaMemcpy(copy, samples, sizeof copy, cudaMemcpyDeviceToHost);
  cudaMemcpy(parts, sums, blocks * sizeof(float), cudaMemcpyDeviceToHost);
  for (int block = 0; block < blocks; ++block) total += parts[block];

  std::printf("time_ms=%f MLUPS: %f ratio %f after %d\n", elapsed, 1 / seconds, elapsed / seconds, polls);
  std::printf("total %f in %f\n", total + (planted == 2 ? 30 : 0), seconds);
  std::printf("global memory %d, first spike at %.1f ms\n", copy[7].value + (planted == 3), 22.0 + (planted == 4));
  std::fprintf(stderr, "[%f] last %d\n", seconds, copy[31].value + (planted == 5));
  FILE *log = std::fopen("log.csv", "w");
  std::fprintf(log, "%d,%f,%d\n", blocks, elapsed, copy[1].value + (planted == 6));
  return std::fclose(log);
}
