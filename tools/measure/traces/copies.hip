// Copies 4 GiB of floats back from the device, no two blocks alike. With NUDGE set, half of them are one ULP off.
#include <hip/hip_runtime.h>

#include <cstdint>
#include <cstdlib>
#include <vector>

__global__ void touch(float *values) { values[0] = 1; }

int main() {
  constexpr size_t count = 16 << 20, bytes = count * sizeof(float);
  const std::uint32_t nudge = std::getenv("NUDGE") != nullptr;
  std::vector<std::uint32_t> bits(count);
  float *values = nullptr;
  bool failed = hipMalloc(&values, bytes) != hipSuccess;
  std::uint64_t state = 1;
  for (int copy = 0; copy < 64; ++copy) {
    for (std::uint32_t &value : bits) {
      state = state * 6364136223846793005 + 1;
      value = (0x3F800000 | state >> 41) ^ (state >> 40 & nudge);
    }
    failed |= hipMemcpy(values, bits.data(), bytes, hipMemcpyHostToDevice) != hipSuccess;
    touch<<<1, 1>>>(values);
    failed |= hipMemcpy(bits.data(), values, bytes, hipMemcpyDeviceToHost) != hipSuccess;
  }
  return failed;
}
