#pragma once

#include <cuda_runtime_api.h>

struct Particle {
  float position;
  float velocity;
};

// Every particle has unit mass and hangs on a spring of this stiffness.
cudaError_t setStiffness(float stiffness);

// Moves particles that are in device memory on by `steps` steps of `seconds` each.
cudaError_t advance(Particle *particles, int count, int steps, float seconds);
