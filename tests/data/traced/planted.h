// The environment variable PLANTED names the one fault that is on, so that one build serves for all of them.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

static __constant__ int plantedOnDevice;

static int plantedOnHost() { return std::getenv("PLANTED") ? std::atoi(std::getenv("PLANTED")) : 0; }
static bool hostFault(int number) { return plantedOnHost() == number; }
static __device__ bool fault(int number) { return plantedOnDevice == number; }

static void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::printf("%s\n", cudaGetErrorString(status));
    std::exit(1);
  }
}

static void plant() {
  const int number = plantedOnHost();
  check(cudaMemcpyToSymbol(plantedOnDevice, &number, sizeof number));
}

template <class T> T *onDevice(size_t count) {
  T *memory = nullptr;
  check(cudaMalloc(&memory, count * sizeof(T)));
  return memory;
}

template <class T> std::vector<T> fetched(const T *memory, size_t count) {
  std::vector<T> values(count);
  check(cudaMemcpy(values.data(), memory, count * sizeof(T), cudaMemcpyDeviceToHost));
  return values;
}
