// What the benchmarks share: timing, checking, and the lines that `hipshift bench` reads (docs/bench.md).
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define CHECK(call) bench::require((call), __FILE__, __LINE__)

namespace bench {

/// Small sizes, and no timings in the output.
inline bool quick = false;
inline bool anyFailed = false;

inline void require(cudaError_t status, const char *file, int line) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(status));
    std::exit(2);
  }
}

inline int currentDevice() {
  int device = 0;
  CHECK(cudaGetDevice(&device));
  return device;
}

inline int multiprocessors() {
  int count = 0;
  CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, currentDevice()));
  return quick ? std::min(count, 2) : count;
}

/// `wanted`, halved until it is no more than a `share`th of the free device memory.
inline size_t bytesThatFit(size_t wanted, size_t share) {
  size_t free = 0, total = 0;
  CHECK(cudaMemGetInfo(&free, &total));
  while (wanted > free / share)
    wanted /= 2;
  return wanted;
}

/// A chart, and what its values have in common.
struct Figure {
  const char *title;
  const char *unit;
  /// What the positions are; empty if a series has one value.
  const char *axis = "";
  /// "memory" or "link", if the values can be held against that peak.
  const char *peak = "";

  /// For a value that is not a timing.
  void fact(const std::string &series, size_t position, double value) const {
    std::printf("value\t%d\t%s\t%s\t%s\t%zu\t%.6g\t%s\t%s\n", currentDevice(), title, series.c_str(), axis,
                position, value, unit, peak);
  }
  void timing(const std::string &series, size_t position, double value) const {
    if (!quick)
      fact(series, position, value);
  }
};

inline void reportCheck(const std::string &what, bool passed) {
  std::printf("check\t%d\t%s\t%s\n", currentDevice(), what.c_str(), passed ? "passed" : "failed");
  anyFailed = anyFailed || !passed;
}

inline void reportNote(const std::string &text) {
  std::printf("note\t%d\t%s\n", currentDevice(), text.c_str());
}

/// By the host's clock, until the current device is idle.
template <class Work> double secondsOf(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// For one call: the median of five batches, after one call to warm up.
template <class Work> double typicalSeconds(int callsInBatch, Work work) {
  const double first = secondsOf(work);
  if (quick)
    return first;
  double batches[5];
  for (double &batch : batches)
    batch = secondsOf([&] {
      for (int call = 0; call < callsInBatch; ++call)
        work();
    });
  std::sort(batches, batches + 5);
  return batches[2] / callsInBatch;
}

/// Well-mixed bits, the same on the host and the device.
__host__ __device__ inline unsigned scrambled(unsigned value) {
  value = (value ^ value >> 16) * 0x9e3779b1u + 1;
  return value ^ value >> 15;
}

template <class T> class DeviceArray {
public:
  /// Starts as all ones, which is a NaN, so that a check notices what was never written.
  explicit DeviceArray(size_t size) : size_(size) {
    CHECK(cudaMalloc(&data_, size * sizeof(T)));
    poison();
  }
  explicit DeviceArray(const std::vector<T> &values) : DeviceArray(values.size()) {
    CHECK(cudaMemcpy(data_, values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }
  DeviceArray(const DeviceArray &) = delete;
  ~DeviceArray() { CHECK(cudaFree(data_)); }

  T *data() const { return data_; }
  void poison() {
    CHECK(cudaMemset(data_, 0xff, size_ * sizeof(T)));
    CHECK(cudaDeviceSynchronize());
  }
  std::vector<T> download() const {
    std::vector<T> values(size_);
    CHECK(cudaMemcpy(values.data(), data_, size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

private:
  T *data_ = nullptr;
  size_t size_;
};

template <class T> class PinnedArray {
public:
  explicit PinnedArray(size_t size) { CHECK(cudaMallocHost(&data_, size * sizeof(T))); }
  PinnedArray(const PinnedArray &) = delete;
  ~PinnedArray() { CHECK(cudaFreeHost(data_)); }
  T *data() const { return data_; }

private:
  T *data_ = nullptr;
};

template <class T> __global__ void repeatPattern(T *values, size_t size, const T *pattern, size_t period) {
  for (size_t index = blockIdx.x * blockDim.x + threadIdx.x; index < size; index += gridDim.x * blockDim.x)
    values[index] = pattern[index % period];
}

template <class T>
__global__ void findMismatch(const T *values, size_t size, const T *pattern, size_t period, double tolerance,
                             int *found) {
  for (size_t index = blockIdx.x * blockDim.x + threadIdx.x; index < size; index += gridDim.x * blockDim.x) {
    const double expected = pattern[index % period];
    if (!(fabs(values[index] - expected) <= tolerance * fabs(expected)))
      *found = 1;
  }
}

/// A prime, so that a value at a wrong index differs from the right one.
constexpr size_t patternPeriod = 1021;

template <class T> void fillWith(T *values, size_t size, const std::vector<T> &pattern) {
  const DeviceArray<T> onDevice(pattern);
  repeatPattern<<<multiprocessors() * 8, 256>>>(values, size, onDevice.data(), pattern.size());
  CHECK(cudaDeviceSynchronize());
}

/// Whether every element of device memory is within a relative tolerance of the repeated pattern.
template <class T>
bool follows(const T *values, size_t size, const std::vector<T> &pattern, double tolerance = 0) {
  const DeviceArray<T> onDevice(pattern);
  const DeviceArray<int> found(std::vector<int>{0});
  findMismatch<<<multiprocessors() * 8, 256>>>(values, size, onDevice.data(), pattern.size(), tolerance,
                                               found.data());
  CHECK(cudaGetLastError());
  return found.download()[0] == 0;
}

inline std::vector<unsigned> scrambledPattern(unsigned seed) {
  std::vector<unsigned> pattern(patternPeriod);
  for (unsigned index = 0; index < patternPeriod; ++index)
    pattern[index] = scrambled(seed * patternPeriod + index);
  return pattern;
}

/// Reads the arguments, names the devices, and returns how many there are.
inline int start(const char *name, int argc, char **argv) {
  quick = argc == 2 && std::string(argv[1]) == "--quick";
  if (argc > 1 && !quick) {
    std::fprintf(stderr, "usage: %s [--quick]\n", name);
    std::exit(2);
  }
  std::printf("hipshift-bench\t1\t%s\t%s\n", name, quick ? "quick" : "full");
  int devices = 0;
  CHECK(cudaGetDeviceCount(&devices));
  for (int device = 0; device < devices; ++device) {
    char address[32];
    CHECK(cudaDeviceGetPCIBusId(address, sizeof address, device));
    std::printf("device\t%d\t%s\n", device, address);
  }
  return devices;
}

inline int finish() {
  std::printf("end\n");
  return anyFailed ? 1 : 0;
}

inline int runOnEachDevice(const char *name, int argc, char **argv, void (*measure)()) {
  const int devices = start(name, argc, argv);
  for (int device = 0; device < devices; ++device) {
    CHECK(cudaSetDevice(device));
    measure();
  }
  return finish();
}

} // namespace bench
