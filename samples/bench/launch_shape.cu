// The same work in launches of every shape, from fewer threads than the device has cores to many times more.
#include "bench.h"

#include <cmath>

using namespace bench;

// Each step needs the one before, so only other threads can hide its latency.
__host__ __device__ float chain(unsigned seed, int steps) {
  float value = (float)seed;
#pragma unroll 64
  for (int step = 0; step < steps; ++step)
    value = fmaf(value, 0.9999f, 0.5f);
  return value;
}

__global__ void work(float *results, unsigned items, int steps) {
  for (unsigned item = blockIdx.x * blockDim.x + threadIdx.x; item < items; item += gridDim.x * blockDim.x)
    results[item] = chain(item % patternPeriod, steps);
}

struct Shape {
  unsigned blockThreads, threads;
  double rate, occupancy;
};

double occupancyOf(unsigned blockThreads) {
  int blocks = 0, mostThreads = 0;
  CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, work, blockThreads, 0));
  CHECK(cudaDeviceGetAttribute(&mostThreads, cudaDevAttrMaxThreadsPerMultiProcessor, currentDevice()));
  return 100.0 * blocks * blockThreads / mostThreads;
}

void summarise(const std::vector<Shape> &shapes) {
  const Shape best =
      *std::max_element(shapes.begin(), shapes.end(), [](Shape a, Shape b) { return a.rate < b.rate; });
  unsigned filling = best.threads;
  for (const Shape &shape : shapes)
    if (shape.rate >= 0.9 * best.rate)
      filling = std::min(filling, shape.threads);
  char text[256];
  std::snprintf(
      text, sizeof text,
      "The GPU fills at %u threads, %u for each multiprocessor, which give 90%% of the best rate. The best "
      "shape is %u blocks of %u threads, at %.0f%% occupancy.",
      filling, filling / multiprocessors(), best.threads / best.blockThreads, best.blockThreads,
      best.occupancy);
  reportNote(text);
}

void measure() {
  const int steps = quick ? 16 : 2048;
  const unsigned fewest = 32 * multiprocessors(), items = fewest * (quick ? 64 : 2048);
  std::vector<float> expected(patternPeriod);
  for (unsigned seed = 0; seed < patternPeriod; ++seed)
    expected[seed] = chain(seed, steps);
  DeviceArray<float> results(items);

  std::vector<Shape> shapes;
  bool isRight = true;
  for (unsigned blockThreads = 32; blockThreads <= 1024; blockThreads *= 2) {
    const std::string series = "blocks of " + std::to_string(blockThreads);
    const double occupancy = occupancyOf(blockThreads);
    for (unsigned wanted = fewest; wanted <= items; wanted *= 2) {
      const unsigned blocks = (wanted + blockThreads - 1) / blockThreads;
      results.poison();
      const double seconds =
          typicalSeconds(2, [&] { work<<<blocks, blockThreads>>>(results.data(), items, steps); });
      isRight = isRight && follows(results.data(), items, expected);
      shapes.push_back({blockThreads, blocks * blockThreads, 2e-9 * items * steps / seconds, occupancy});
      Figure{"Rate by launch shape", "GFLOP/s", "threads"}.timing(series, shapes.back().threads,
                                                                  shapes.back().rate);
    }
    Figure{"Occupancy", "%"}.timing(series, 0, occupancy);
  }
  reportCheck("every shape gives the host's results", isRight);
  if (!quick)
    summarise(shapes);
}

int main(int argc, char **argv) { return runOnEachDevice("launch_shape", argc, argv, measure); }
