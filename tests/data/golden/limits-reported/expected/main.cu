#include <hip/hip_runtime.h>
#include "hipshift/platform.h"
#include <cstdlib>
#include <memory>

__global__ void work() {}

static void search(unsigned long long count) { work<<<(count + 1023) / 1024, 1024>>>(); }

void optIn(int bytes) { hipFuncSetAttribute((const void *)work, hipFuncAttributeMaxDynamicSharedMemorySize, bytes); }

void optInWithinTheLimit() {
  hipDeviceProp_t device;
  hipGetDeviceProperties(&device, 0);
  hipFuncSetAttribute((const void *)work, hipFuncAttributeMaxDynamicSharedMemorySize, device.sharedMemPerBlockOptin);
  for (int kib = 16; kib <= 64; kib *= 2)
    hipFuncSetAttribute((const void *)work, hipFuncAttributeMaxDynamicSharedMemorySize, kib * 1024);
}

struct Buffer {
  void *data = nullptr;
  ~Buffer() { hipFree(data); }
};
struct Job { std::unique_ptr<Buffer> buffer; };

void HIPSHIFT_CALLING_CONVENTION finish(void *job) { delete static_cast<Job *>(job); }
void HIPSHIFT_CALLING_CONVENTION count(void *counter) { ++*static_cast<int *>(counter); }

int main(int, char **arguments) {
  search(5000);
  search(1ull << 33);
  optIn(std::atoi(arguments[1]));
  int counter = 0;
  hipLaunchHostFunc(nullptr, count, &counter);
  hipLaunchHostFunc(nullptr, finish, new Job);
}
