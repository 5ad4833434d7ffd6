// Bandwidth between the host and a device, with pinned and pageable memory, and within the device.
#include "bench.h"

using namespace bench;

constexpr size_t smallestBytes = 4 << 10;

// A batch of small copies is long enough to hide the wait at its end.
int copiesInBatch(size_t bytes, size_t batchBytes) {
  return (int)std::clamp<size_t>(batchBytes / bytes, 1, 100);
}

void measureSizes(const Figure &figure, const char *series, void *to, const void *from, size_t largestBytes,
                  cudaMemcpyKind kind, size_t batchBytes) {
  // Within the device each byte crosses the memory bus twice.
  const double crossings = kind == cudaMemcpyDeviceToDevice ? 2 : 1;
  for (size_t bytes = smallestBytes; bytes <= largestBytes; bytes *= 2) {
    const double seconds = typicalSeconds(copiesInBatch(bytes, batchBytes),
                                          [&] { CHECK(cudaMemcpyAsync(to, from, bytes, kind)); });
    figure.timing(series, bytes, crossings * bytes / seconds / 1e9);
  }
}

void measureLink(const char *memory, unsigned *host, size_t bytes, size_t batchBytes) {
  const size_t words = bytes / sizeof *host;
  const DeviceArray<unsigned> device(words);
  const std::vector<unsigned> up = scrambledPattern(1), down = scrambledPattern(2);
  for (size_t index = 0; index < words; ++index)
    host[index] = up[index % patternPeriod];
  measureSizes({"Host to device", "GB/s", "bytes", "link"}, memory, device.data(), host, bytes,
               cudaMemcpyHostToDevice, batchBytes);
  reportCheck(std::string("host to device, ") + memory, follows(device.data(), words, up));

  fillWith(device.data(), words, down);
  measureSizes({"Device to host", "GB/s", "bytes", "link"}, memory, host, device.data(), bytes,
               cudaMemcpyDeviceToHost, batchBytes);
  size_t wrong = 0;
  for (size_t index = 0; index < words; ++index)
    wrong += host[index] != down[index % patternPeriod];
  reportCheck(std::string("device to host, ") + memory, wrong == 0);
}

void measure() {
  const size_t linkBytes = quick ? 64 << 10 : bytesThatFit(256 << 20, 2);
  measureLink("pinned", PinnedArray<unsigned>(linkBytes / 4).data(), linkBytes, 512 << 20);
  measureLink("pageable", std::vector<unsigned>(linkBytes / 4).data(), linkBytes, 32 << 20);

  const size_t words = (quick ? 64 << 10 : bytesThatFit(size_t{2} << 30, 3)) / 4;
  const DeviceArray<unsigned> from(words), to(words);
  const std::vector<unsigned> pattern = scrambledPattern(3);
  fillWith(from.data(), words, pattern);
  measureSizes({"Device to device", "GB/s", "bytes", "memory"}, "read and written", to.data(), from.data(),
               words * 4, cudaMemcpyDeviceToDevice, size_t{8} << 30);
  reportCheck("device to device", follows(to.data(), words, pattern));
}

int main(int argc, char **argv) { return runOnEachDevice("transfers", argc, argv, measure); }
