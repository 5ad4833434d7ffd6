// Four kinds of work that favour different GPUs. Each is one function of a thread's number, which the host
// also evaluates for a spread of threads, reading arrays where the device reads textures.
#include "bench.h"

#include <cmath>

using namespace bench;

constexpr int side = 512;
constexpr unsigned tableSize = side * side;

template <class T> struct Image {
  cudaArray_t array;
  cudaTextureObject_t texture;

  Image(const std::vector<T> &texels, cudaTextureFilterMode filter) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    const size_t row = side * sizeof(T);
    CHECK(cudaMallocArray(&array, &format, side, side));
    CHECK(cudaMemcpy2DToArray(array, 0, 0, texels.data(), row, row, side, cudaMemcpyHostToDevice));
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    cudaTextureDesc description = {};
    description.addressMode[0] = description.addressMode[1] = cudaAddressModeClamp;
    description.filterMode = filter;
    CHECK(cudaCreateTextureObject(&texture, &resource, &description, nullptr));
  }
  Image(const Image &) = delete;
  ~Image() {
    CHECK(cudaDestroyTextureObject(texture));
    CHECK(cudaFreeArray(array));
  }
};

// The map contracts, so the differences between maths libraries do not grow.
struct Transcendentals {
  __host__ __device__ float operator()(unsigned thread, int steps) const {
    const float phase = (thread % 1021) / 256.0f;
    float value = 0, sum = 0;
    for (int step = 0; step < steps; ++step) {
      value = 0.3f * sinf(value + phase + step % 8) + 0.3f * expf(-value * value) + 0.1f * logf(2 + value);
      sum += sqrtf(1 + value);
    }
    return sum;
  }
};

// A walk whose every step depends on the texel just read, so that neighbouring threads part ways.
struct BranchingWalk {
  cudaTextureObject_t texture;
  const unsigned *texels;

  __host__ __device__ unsigned read(unsigned x, unsigned y) const {
#ifdef __CUDA_ARCH__
    return tex2D<unsigned>(texture, x % side + 0.5f, y % side + 0.5f);
#else
    return texels[y % side * side + x % side];
#endif
  }
  __host__ __device__ float operator()(unsigned thread, int steps) const {
    unsigned x = thread, y = thread / side, state = thread;
    for (int step = 0; step < steps; ++step) {
      const unsigned texel = read(x, y) + step;
      if (texel % 4 == 0) {
        state += read(++x, y + 1);
      } else if (texel % 4 == 1) {
        state = scrambled(state);
        ++y;
      } else if (texel & 16) {
        state ^= texel;
        --x;
      } else {
        for (unsigned round = 0; round <= texel >> 30; ++round)
          state = state * 3 + 1;
        --y;
      }
    }
    return (float)(state >> 8);
  }
};

// Every thread reads on through a table of 1 MiB, which only the caches can serve so often.
struct RunningSum {
  const unsigned *onDevice, *onHost;

  __host__ __device__ float operator()(unsigned thread, int steps) const {
#ifdef __CUDA_ARCH__
    const unsigned *table = onDevice;
#else
    const unsigned *table = onHost;
#endif
    unsigned sum = 0, sumOfSums = 0;
    for (int step = 0; step < steps; ++step) {
      sum += table[(thread + step * 544u) % tableSize];
      sumOfSums += sum;
    }
    return (float)(sumOfSums >> 8);
  }
};

// Filtered samples go through a delay line of 64 values, which all stay in registers.
struct WideFilter {
  static constexpr int delays = 64;
  cudaTextureObject_t texture;
  const float *texels;

  // A quarter of the way across and half of the way down, so the hardware's fixed-point weights are exact.
  __host__ __device__ float between(unsigned x, unsigned y) const {
#ifdef __CUDA_ARCH__
    return tex2D<float>(texture, x + 0.75f, y + 1.0f);
#else
    const float *corner = texels + y * side + x;
    return 0.375f * (corner[0] + corner[side]) + 0.125f * (corner[1] + corner[side + 1]);
#endif
  }
  __host__ __device__ float operator()(unsigned thread, int steps) const {
    float line[delays] = {}, sum = 0;
    for (int step = 0; step < steps; ++step) {
      const float sample = between((thread + step) % (side - 1), (thread / side + 3 * step) % (side - 1));
      sum += line[0];
#pragma unroll
      for (int delay = 0; delay + 1 < delays; ++delay)
        line[delay] = line[delay + 1] + sample * (1.0f / (delay + 1));
      line[delays - 1] = sample;
    }
    return sum;
  }
};

template <class Workload> __global__ void run(Workload workload, int steps, float *results) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  results[thread] = workload(thread, steps);
}

template <class Workload> void measureWorkload(const char *name, Workload workload, double tolerance) {
  const unsigned threads = quick ? 1 << 10 : 1 << 22, checkedThreads = 1024;
  const int steps = quick ? 80 : 512;
  const DeviceArray<float> results(threads);
  const double seconds =
      typicalSeconds(2, [&] { run<<<threads / 256, 256>>>(workload, steps, results.data()); });
  Figure{"Workloads", "G steps/s"}.timing(name, 0, 1e-9 * threads * steps / seconds);

  const std::vector<float> values = results.download();
  bool isRight = std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); });
  for (unsigned index = 0; index < checkedThreads; ++index) {
    const unsigned thread =
        index * (threads / checkedThreads) + scrambled(index) % (threads / checkedThreads);
    const float expected = workload(thread, steps);
    isRight = isRight && std::fabs(values[thread] - expected) <= tolerance * expected;
  }
  reportCheck(name, isRight);
}

void measure() {
  std::vector<unsigned> words(tableSize);
  std::vector<float> shades(tableSize);
  for (unsigned index = 0; index < tableSize; ++index) {
    words[index] = scrambled(index);
    shades[index] = (words[index] >> 20) / 4096.0f;
  }
  const Image<unsigned> map(words, cudaFilterModePoint);
  const Image<float> picture(shades, cudaFilterModeLinear);
  const DeviceArray<unsigned> table(words);
  measureWorkload("transcendentals", Transcendentals{}, 1e-5);
  measureWorkload("branches and texture reads", BranchingWalk{map.texture, words.data()}, 0);
  measureWorkload("running sum in cache", RunningSum{table.data(), words.data()}, 0);
  measureWorkload("sampling with many registers", WideFilter{picture.texture, shades.data()}, 1e-5);
}

int main(int argc, char **argv) { return runOnEachDevice("workloads", argc, argv, measure); }
