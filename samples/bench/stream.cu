// McCalpin's four STREAM kernels and a dot product. As in BabelStream, a rate is the bytes that a kernel
// reads and writes over the best time of one launch, by the host's clock.
#include "bench.h"

#include <cmath>
#include <limits>

using namespace bench;

constexpr int blockThreads = 1024;
constexpr double scalar = 0.4;

// Each thread moves 16 bytes of each array with one instruction.
template <class T> struct alignas(16) Pack {
  static constexpr int size = 16 / sizeof(T);
  T values[size];
};

enum Operation { Copy, Mul, Add, Triad, Dot, Operations };

template <Operation operation, class T> __host__ __device__ T apply(T first, T second) {
  switch (operation) {
  case Mul:
    return T(scalar) * first;
  case Add:
    return first + second;
  case Triad:
    return first + T(scalar) * second;
  default:
    return first;
  }
}

template <Operation operation, class T>
__global__ void sweep(Pack<T> *__restrict__ to, const Pack<T> *__restrict__ first,
                      const Pack<T> *__restrict__ second) {
  const size_t index = (size_t)blockIdx.x * blockThreads + threadIdx.x;
  Pack<T> result = first[index];
  const Pack<T> other = operation == Add || operation == Triad ? second[index] : result;
  for (int lane = 0; lane < Pack<T>::size; ++lane)
    result.values[lane] = apply<operation>(result.values[lane], other.values[lane]);
  to[index] = result;
}

template <class T>
__global__ void dot(T *blockSums, const Pack<T> *__restrict__ first, const Pack<T> *__restrict__ second,
                    size_t packs) {
  __shared__ T sums[blockThreads];
  T sum = 0;
  for (size_t index = blockIdx.x * blockThreads + threadIdx.x; index < packs;
       index += gridDim.x * blockThreads) {
    const Pack<T> left = first[index], right = second[index];
    for (int lane = 0; lane < Pack<T>::size; ++lane)
      sum += left.values[lane] * right.values[lane];
  }
  sums[threadIdx.x] = sum;
  for (unsigned half = blockThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0)
    blockSums[blockIdx.x] = sums[0];
}

// One period of each array, on which the host repeats every operation.
template <class T> struct Expected {
  std::vector<T> a, b, c;

  Expected() : a(patternPeriod), b(patternPeriod), c(patternPeriod) {
    for (unsigned index = 0; index < patternPeriod; ++index)
      a[index] = T(1 + scrambled(index) % 1000) / 1000;
  }
  void advance() {
    for (size_t index = 0; index < patternPeriod; ++index) {
      c[index] = a[index];
      b[index] = apply<Mul>(c[index], T());
      c[index] = apply<Add>(a[index], b[index]);
      a[index] = apply<Triad>(b[index], c[index]);
    }
  }
  double dot(size_t size) const {
    double sum = 0;
    for (size_t index = 0; index < patternPeriod; ++index)
      sum += (double)a[index] * b[index] * (size / patternPeriod + (index < size % patternPeriod));
    return sum;
  }
};

template <class T> void measureType(const std::string &type, size_t bytes) {
  const size_t size = bytes / sizeof(T), packs = bytes / sizeof(Pack<T>);
  const unsigned blocks = packs / blockThreads,
                 dotBlocks = std::min<unsigned>(blocks / 2, multiprocessors() * 8);
  const DeviceArray<T> first(size), second(size), third(size);
  const PinnedArray<T> blockSums(dotBlocks);
  Pack<T> *a = (Pack<T> *)first.data(), *b = (Pack<T> *)second.data(), *c = (Pack<T> *)third.data();
  Expected<T> expected;
  fillWith(first.data(), size, expected.a);

  double best[Operations], product = 0;
  std::fill(best, best + Operations, INFINITY);
  const int rounds = quick ? 2 : 30;
  for (int round = 0; round < rounds; ++round) {
    const auto time = [&](Operation operation, auto work) {
      best[operation] = std::min(best[operation], secondsOf(work));
    };
    time(Copy, [&] { sweep<Copy><<<blocks, blockThreads>>>(c, a, a); });
    time(Mul, [&] { sweep<Mul><<<blocks, blockThreads>>>(b, c, c); });
    time(Add, [&] { sweep<Add><<<blocks, blockThreads>>>(c, a, b); });
    time(Triad, [&] { sweep<Triad><<<blocks, blockThreads>>>(a, b, c); });
    time(Dot, [&] {
      dot<<<dotBlocks, blockThreads>>>(blockSums.data(), a, b, packs);
      CHECK(cudaDeviceSynchronize());
      product = 0;
      for (unsigned block = 0; block < dotBlocks; ++block)
        product += blockSums.data()[block];
    });
    expected.advance();
  }

  const char *const names[Operations] = {"copy", "mul", "add", "triad", "dot"};
  const int arrays[Operations] = {2, 2, 3, 3, 2};
  const std::string title = "STREAM in " + type;
  for (int operation = 0; operation < Operations; ++operation)
    Figure{title.c_str(), "GB/s", "", "memory"}.timing(names[operation], 0,
                                                       1e-9 * arrays[operation] * bytes / best[operation]);

  // The device may fuse a product with a sum, which changes each round by a rounding.
  const double tolerance = 4 * rounds * std::numeric_limits<T>::epsilon();
  reportCheck("copy, mul, add and triad in " + type,
              follows(first.data(), size, expected.a, tolerance) &&
                  follows(second.data(), size, expected.b, tolerance) &&
                  follows(third.data(), size, expected.c, tolerance));
  reportCheck("dot in " + type, std::fabs(product / expected.dot(size) - 1) < 10 * tolerance);
}

void measure() {
  // Eight times the largest cache so far, MI300's 256 MiB.
  const size_t bytes = quick ? 64 << 10 : bytesThatFit(size_t{2} << 30, 4);
  measureType<float>("float", bytes);
  measureType<double>("double", bytes);
  if (!quick)
    reportNote("Each array has " + std::to_string(bytes >> 20) + " MiB.");
}

int main(int argc, char **argv) { return runOnEachDevice("stream", argc, argv, measure); }
