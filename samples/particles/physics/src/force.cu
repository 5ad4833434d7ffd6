#include "force.cuh"
#include "physics/springs.h"

__constant__ float springStiffness;

__device__ float springForce(float position) { return -springStiffness * position; }

cudaError_t setStiffness(float stiffness) {
  return cudaMemcpyToSymbol(springStiffness, &stiffness, sizeof stiffness);
}
