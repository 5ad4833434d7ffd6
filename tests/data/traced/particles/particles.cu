// Structures with padding and pointers, memory that the host reads directly, streams, threads and a graph.
#include "../planted.h"

#include <ctime>
#include <thread>

constexpr int count = 128;

struct Particle {
  char species;
  double mass;
  float velocity[3];
  Particle *next;
};

struct Swarm {
  int size;
  Particle *members;
};

__managed__ int collisions;

__global__ void scatter(Swarm swarm, float seed) {
  Particle particle;
  particle.species = threadIdx.x % (fault(1) ? 4 : 3);
  particle.mass = 1.0 + threadIdx.x / 7.0;
  for (int axis = 0; axis < 3; ++axis)
    particle.velocity[axis] = fault(2) && axis == 2 && threadIdx.x == 90 ? 0 : seed + axis * particle.mass;
  particle.next = swarm.members + (threadIdx.x + 1 + fault(3)) % swarm.size;
  swarm.members[threadIdx.x] = particle;
}

__global__ void advance(float *positions, int step) { positions[threadIdx.x] += fault(4) && step == 1 ? 0.5f : 0.25f; }

__global__ void collide(const float *positions) {
  if (fault(5) ? positions[threadIdx.x] >= 100.75f : positions[threadIdx.x] > 100.75f)
    atomicAdd(&collisions, 1);
}

__global__ void report(int *flags, long long *cycles) {
  const long long start = clock64();
  flags[threadIdx.x] = threadIdx.x << (fault(6) ? 2 : 1);
  cycles[threadIdx.x] = clock64() - start;
}

__global__ void label(unsigned *labels, unsigned first, int faulty) {
  labels[threadIdx.x] = first + threadIdx.x + (fault(faulty) && threadIdx.x == 5);
}

int main() {
  plant();
  std::srand(std::time(nullptr));
  const Swarm swarm = {count, onDevice<Particle>(count)};
  scatter<<<1, count>>>(swarm, std::rand() % 1000);
  fetched(swarm.members, count);

  float *positions = nullptr;
  check(cudaMallocManaged(&positions, count * sizeof(float)));
  for (int index = 0; index < count; ++index)
    positions[index] = index;
  for (int step = 0; step < 3; ++step) {
    advance<<<1, count>>>(positions, step);
    check(cudaDeviceSynchronize());
  }
  collide<<<1, count>>>(positions);
  check(cudaDeviceSynchronize());

  int *flags = nullptr, *mapped = nullptr;
  long long *cycles = onDevice<long long>(count);
  check(cudaHostAlloc((void **)&flags, 2 * count * sizeof(int), cudaHostAllocMapped));
  check(cudaHostGetDevicePointer((void **)&mapped, flags, 0));
  report<<<1, count>>>(mapped, cycles);
  fetched(cycles, count);

  unsigned *labels = onDevice<unsigned>(2 * count), *pinned = nullptr;
  check(cudaMallocHost((void **)&pinned, 2 * count * sizeof(unsigned)));
  cudaStream_t streams[2];
  for (int half = 0; half < 2; ++half) {
    check(cudaStreamCreate(&streams[half]));
    label<<<1, count, 0, streams[half]>>>(labels + half * count, 1000 * half, half == 1 ? 7 : -1);
    check(cudaMemcpyAsync(pinned + half * count, labels + half * count, count * sizeof(unsigned), cudaMemcpyDeviceToHost, streams[half]));
  }
  check(cudaDeviceSynchronize());

  unsigned *replayed = onDevice<unsigned>(count);
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  check(cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal));
  label<<<1, count, 0, streams[0]>>>(replayed, 5000, 8);
  check(cudaMemcpyAsync(pinned, replayed, count * sizeof(unsigned), cudaMemcpyDeviceToHost, streams[0]));
  check(cudaStreamEndCapture(streams[0], &graph));
  check(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  for (int replay = 0; replay < 2; ++replay)
    check(cudaGraphLaunch(executable, streams[0]));
  check(cudaStreamSynchronize(streams[0]));

  std::vector<std::thread> workers;
  for (int worker = 0; worker < 3; ++worker)
    workers.emplace_back([worker] {
      unsigned *own = onDevice<unsigned>(count);
      label<<<1, count>>>(own, 100 * worker, worker == 2 ? 9 : -1);
      fetched(own, count);
    });
  for (std::thread &worker : workers)
    worker.join();
  check(cudaFree(positions));
  std::puts("done");
}
