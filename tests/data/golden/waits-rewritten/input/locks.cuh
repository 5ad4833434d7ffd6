#pragma once

__device__ void acquire(int *mutex);
__device__ void release(int *mutex);
