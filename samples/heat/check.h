#pragma once

#include <cstdio>
#include <cstdlib>

// Like many real helpers, this one exists only once the runtime's header has been included.
#ifdef __CUDA_RUNTIME_H__
inline void check(cudaError_t status, const char *file, int line) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(status));
    std::exit(1);
  }
}
#define CHECK(call) check((call), __FILE__, __LINE__)
#endif
