// HIP's versions of these agree with CUDA's, so this file needs no support header.
#pragma once

__device__ inline int leading_zeros(int x) { return __clz(x); }
__device__ inline int count(int *counter, unsigned x) { return atomicAdd(counter, __brev(x)); }
