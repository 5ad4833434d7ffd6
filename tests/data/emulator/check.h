// Shared by the emulator's test programs, which are HIP as a person would write it.
#pragma once
#include <hip/hip_runtime.h>

#include <cstdio>
#include <vector>

inline int failures = 0;
inline int checks = 0;

#define EXPECT(condition) (++checks, (condition) ? 0 : (++failures, std::printf("line %d: %s\n", __LINE__, #condition)))
#define OK(call) EXPECT((call) == hipSuccess)

inline int finish() {
  std::printf("%s\n", failures == 0 && checks > 0 ? "all checks hold" : "FAILED");
  return failures;
}

template <class T> T *managed(size_t count) {
  T *start = nullptr;
  OK(hipMallocManaged(&start, count * sizeof(T)));
  // Some chips drop atomics on fine-grained memory.
  OK(hipMemAdvise(start, count * sizeof(T), hipMemAdviseSetCoarseGrain, 0));
  OK(hipMemset(start, 0, count * sizeof(T)));
  return start;
}

template <class Body> __global__ void storeEach(Body body, decltype(body(0)) *out) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  out[thread] = body(thread);
}

/// What `body(thread)` gives in each thread.
template <class Body> auto each(int threads, Body body, int blocks = 1) {
  auto *out = managed<decltype(body(0))>(threads * blocks);
  storeEach<<<blocks, threads>>>(body, out);
  OK(hipDeviceSynchronize());
  return std::vector(out, out + threads * blocks);
}
