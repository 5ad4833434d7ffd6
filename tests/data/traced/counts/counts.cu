// Integers, mistakes on the host, and output files.
#include "../planted.h"

#include <string>

constexpr int million = 1 << 20, block = 256, bins = 16;

__global__ void stripes(unsigned char *pixels) {
  const int index = blockIdx.x * block + threadIdx.x;
  pixels[index] = index + (fault(1) && index == 777777);
}

__global__ void vote(unsigned *masks) {
  const bool isPicked = threadIdx.x % 7 == 0;
  masks[threadIdx.x] = __ballot_sync(0xffffffff, isPicked);
#ifdef __HIP_PLATFORM_AMD__
  if (fault(2))
    masks[threadIdx.x] = (unsigned)__builtin_amdgcn_uicmp(isPicked, 0, 33);
#endif
}

__global__ void histogram(int *counts) {
  atomicAdd(&counts[threadIdx.x * threadIdx.x % (bins - fault(3))], 1);
}

__global__ void products(unsigned long long *wide) {
  const unsigned factor = threadIdx.x << 10;
  wide[threadIdx.x] = fault(4) ? factor * factor : (unsigned long long)factor * factor;
}

__global__ void increment(const int *from, int *to) { to[threadIdx.x] = from[threadIdx.x] + 1; }

__global__ void clamp(int *values) { values[threadIdx.x] = values[threadIdx.x] > 0; }

__global__ void untyped(void *memory) {
  ((float *)memory)[threadIdx.x] = expf(0.01f * threadIdx.x) * (fault(5) && threadIdx.x == 9 ? 1.001f : 1);
}

void writeFiles(std::vector<float> values) {
  const auto planted = [&](int number, int index) { return values[index] * (hostFault(number) && index == 23 ? 1.01f : 1); };
  FILE *text = std::fopen("values.txt", "w"), *table = std::fopen("values.csv", "w");
  FILE *raw = std::fopen("values.bin", "wb"), *array = std::fopen("values.npy", "wb");
  std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (4, 8), }";
  header.resize(117, ' ');
  std::fwrite("\x93NUMPY\1\0\x76\0", 1, 10, array);
  std::fprintf(array, "%s\n", header.c_str());
  std::fputs("index,value\n", table);
  for (int index = 0; index < 32; ++index) {
    const float forRaw = planted(13, index), forArray = planted(14, index);
    std::fprintf(text, "%f%c", planted(11, index), index % 8 == 7 ? '\n' : ' ');
    std::fprintf(table, "%d,%.9g\n", index, planted(12, index));
    std::fwrite(&forRaw, sizeof forRaw, 1, raw);
    std::fwrite(&forArray, sizeof forArray, 1, array);
  }
  for (FILE *file : {text, table, raw, array})
    std::fclose(file);
}

int main() {
  plant();
  unsigned char *pixels = onDevice<unsigned char>(million);
  stripes<<<million / block, block>>>(pixels);
  fetched(pixels, million);

  unsigned *masks = onDevice<unsigned>(block);
  vote<<<1, block>>>(masks);
  fetched(masks, block - hostFault(6));

  int *counts = onDevice<int>(bins);
  if (!hostFault(7))
    check(cudaMemset(counts, 0, bins * sizeof(int)));
  histogram<<<1, block>>>(counts);
  fetched(counts, bins);

  unsigned long long *wide = onDevice<unsigned long long>(block);
  products<<<1, block>>>(wide);
  if (!hostFault(8))
    fetched(wide, block);

  int *front = onDevice<int>(block), *back = onDevice<int>(block);
  check(cudaMemset(front, 0, block * sizeof(int)));
  increment<<<1, block>>>(front, back);
  increment<<<1, block>>>(back, front);
  if (!hostFault(9))
    increment<<<1, block>>>(front, back);
  fetched(back, block);
  // What comes back hides this fault: only a look after each launch finds it.
  increment<<<1, block>>>(hostFault(10) ? front : back, front);
  clamp<<<1, block>>>(front);
  fetched(front, block);

  float *curve = onDevice<float>(block);
  untyped<<<1, block>>>(curve);
  writeFiles(fetched(curve, block));
  std::puts("done");
}
