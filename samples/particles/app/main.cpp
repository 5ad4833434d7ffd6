// After half a period, every particle must be at rest opposite its starting point.
#include "physics/springs.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    std::exit(2);
  }
}

int main() {
  const int count = 1000;
  const float stiffness = 4;
  const float period = 2 * std::acos(-1.0f) / std::sqrt(stiffness);
  std::vector<Particle> start(count), end(count);
  for (int index = 0; index < count; ++index)
    start[index] = {static_cast<float>(index + 1) / count, 0};

  void *memory = nullptr;
  const std::size_t bytes = count * sizeof(Particle);
  check(cudaMalloc(&memory, bytes));
  check(cudaMemcpy(memory, start.data(), bytes, cudaMemcpyHostToDevice));
  check(setStiffness(stiffness));
  check(advance(static_cast<Particle *>(memory), count, STEPS_PER_PERIOD / 2, period / STEPS_PER_PERIOD));
  check(cudaMemcpy(end.data(), memory, bytes, cudaMemcpyDeviceToHost));
  check(cudaFree(memory));

  int wrong = 0;
  for (int index = 0; index < count; ++index)
    wrong += !(std::abs(end[index].position + start[index].position) < 1e-3f && std::abs(end[index].velocity) < 1e-3f);
  std::printf("the last particle went from %.3f to %.3f\n", start.back().position, end.back().position);
  std::printf("%d of %d particles are wrong\n", wrong, count);
  return wrong != 0;
}
