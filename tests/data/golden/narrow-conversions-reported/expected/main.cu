#include <hip/hip_runtime.h>
#include "hipshift/bfloat16.h"
#include <hip/hip_bf16.h>

#define AS(Type, value) static_cast<Type>(hipshift::source_for<Type>(value))

template <class T> __device__ T counted(size_t count) {
  T value = hipshift::source_for<decltype(value)>(count);
  return value;
}

__global__ void convert(half *halves, __hip_bfloat16 *floats, size_t count) {
  halves[0] = AS(half, floats[0]);
  floats[1] = counted<__hip_bfloat16>(count);
}
