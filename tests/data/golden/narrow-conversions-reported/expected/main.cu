#include <hip/hip_runtime.h>
#include "hipshift/bfloat16.h"
#include <hip/hip_bf16.h>

// The template does not name the type that its argument becomes.
template <class T> __device__ void store(void (*take)(T), size_t count) { take(count); }

__global__ void convert(void (*take)(__hip_bfloat16), size_t count) {
  store(take, count);
}
