#include "force.cuh"
#include "physics/springs.h"

// Velocity Verlet.
__global__ void integrate(Particle *particles, int count, int steps, float seconds) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count)
    return;
  Particle particle = particles[index];
  for (int step = 0; step < steps; ++step) {
    particle.velocity += 0.5f * seconds * springForce(particle.position);
    particle.position += seconds * particle.velocity;
    particle.velocity += 0.5f * seconds * springForce(particle.position);
  }
  particles[index] = particle;
}

cudaError_t advance(Particle *particles, int count, int steps, float seconds) {
  const int threads = 128;
  integrate<<<(count + threads - 1) / threads, threads>>>(particles, count, steps, seconds);
  return cudaGetLastError();
}
