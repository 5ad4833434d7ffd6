#pragma once

#include <cuda_runtime_api.h>

// The bin of a key, which the host and the kernels must agree on.
__host__ __device__ unsigned binOf(unsigned key);

// Adds the keys from 0 up to `keys` to BINS counters in device memory.
cudaError_t countKeys(unsigned keys, unsigned *counters);
