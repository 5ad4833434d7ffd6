// Products of square matrices of doubles by the vendor's BLAS, against a blocked version on all the host's
// cores.
#include "bench.h"

#include <cublas_v2.h>

#include <atomic>
#include <cmath>
#include <thread>

using namespace bench;

// Past this the host would take most of the benchmark's time.
constexpr size_t largestOnHost = 2048;
constexpr size_t tile = 64;

void requireBlas(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    std::fprintf(stderr, "a BLAS call failed with status %d\n", (int)status);
    std::exit(2);
  }
}

// Matrices are stored by column. Adds a tile of `a` times a tile of `b` to a tile of `c`.
void addTileProduct(double *__restrict__ c, const double *__restrict__ a, const double *__restrict__ b,
                    size_t order) {
  for (size_t column = 0; column < tile; ++column)
    for (size_t inner = 0; inner < tile; ++inner) {
      const double factor = b[column * order + inner];
      for (size_t row = 0; row < tile; ++row)
        c[column * order + row] += a[inner * order + row] * factor;
    }
}

void multiplyOnHost(double *c, const double *a, const double *b, size_t order) {
  const size_t tiles = order / tile;
  std::atomic<size_t> next{0};
  std::vector<std::thread> workers(std::clamp<size_t>(std::thread::hardware_concurrency(), 1, tiles * tiles));
  for (std::thread &worker : workers)
    worker = std::thread([&] {
      for (size_t index = next++; index < tiles * tiles; index = next++) {
        const size_t row = index % tiles * tile, column = index / tiles * tile;
        for (size_t inner = 0; inner < order; inner += tile)
          addTileProduct(c + column * order + row, a + inner * order + row, b + column * order + inner,
                         order);
      }
    });
  for (std::thread &worker : workers)
    worker.join();
}

std::vector<double> times(const double *matrix, const std::vector<double> &vector) {
  std::vector<double> result(vector.size());
  for (size_t column = 0; column < vector.size(); ++column)
    for (size_t row = 0; row < vector.size(); ++row)
      result[row] += matrix[column * vector.size() + row] * vector[column];
  return result;
}

// Freivalds' test: C v = A (B v) for a random v. Every value is a small whole number, so both sides are
// exact.
bool isProduct(const double *c, const double *a, const double *b, size_t order) {
  std::vector<double> probe(order);
  for (unsigned index = 0; index < order; ++index)
    probe[index] = 1 + scrambled(~index) % 255;
  return times(c, probe) == times(a, times(b, probe));
}

void measureOrder(cublasHandle_t blas, size_t order) {
  const size_t size = order * order, bytes = size * sizeof(double);
  const PinnedArray<double> a(size), b(size), c(size);
  const DeviceArray<double> onDeviceA(size), onDeviceB(size), onDeviceC(size);
  for (unsigned index = 0; index < size; ++index) {
    a.data()[index] = scrambled(2 * index) % 1001 - 500.0;
    b.data()[index] = scrambled(2 * index + 1) % 1001 - 500.0;
  }
  const double one = 1, zero = 0;
  const int n = (int)order;
  const double upload = typicalSeconds(2, [&] {
    CHECK(cudaMemcpyAsync(onDeviceA.data(), a.data(), bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpyAsync(onDeviceB.data(), b.data(), bytes, cudaMemcpyHostToDevice));
  });
  const double multiply = typicalSeconds(4, [&] {
    requireBlas(cublasDgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, onDeviceA.data(), n,
                            onDeviceB.data(), n, &zero, onDeviceC.data(), n));
  });
  const double download = typicalSeconds(
      2, [&] { CHECK(cudaMemcpyAsync(c.data(), onDeviceC.data(), bytes, cudaMemcpyDeviceToHost)); });

  const Figure time{"DGEMM time", "ms", "rows"}, rate{"DGEMM rate", "GFLOP/s", "rows"};
  const double gigaflop = 2e-9 * size * order;
  time.timing("upload", order, upload * 1e3);
  time.timing("multiply", order, multiply * 1e3);
  time.timing("download", order, download * 1e3);
  rate.timing("GPU", order, gigaflop / multiply);
  bool isRight = isProduct(c.data(), a.data(), b.data(), order);

  if (order <= largestOnHost) {
    std::vector<double> onHost(size);
    const double host = secondsOf([&] { multiplyOnHost(onHost.data(), a.data(), b.data(), order); });
    const Figure speedUp{"Speed-up over the CPU", "times", "rows"};
    rate.timing("CPU", order, gigaflop / host);
    speedUp.timing("multiply alone", order, host / multiply);
    speedUp.timing("with transfers", order, host / (upload + multiply + download));
    isRight = isRight && std::equal(onHost.begin(), onHost.end(), c.data());
  }
  reportCheck("product of order " + std::to_string(order), isRight);
}

void measure() {
  cublasHandle_t blas;
  requireBlas(cublasCreate(&blas));
  for (size_t order = 128; order <= (quick ? 256 : 4096); order *= 2)
    measureOrder(blas, order);
  requireBlas(cublasDestroy(blas));
}

int main(int argc, char **argv) { return runOnEachDevice("dgemm", argc, argv, measure); }
