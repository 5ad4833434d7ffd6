#include <cstdlib>
#include <memory>

__global__ void work() {}

static void search(unsigned long long count) { work<<<(count + 1023) / 1024, 1024>>>(); }

void optIn(int bytes) { cudaFuncSetAttribute(work, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes); }

void optInWithinTheLimit() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  cudaFuncSetAttribute(work, cudaFuncAttributeMaxDynamicSharedMemorySize, device.sharedMemPerBlockOptin);
  for (int kib = 16; kib <= 64; kib *= 2)
    cudaFuncSetAttribute(work, cudaFuncAttributeMaxDynamicSharedMemorySize, kib * 1024);
}

struct Buffer {
  void *data = nullptr;
  ~Buffer() { cudaFree(data); }
};
struct Job { std::unique_ptr<Buffer> buffer; };

void CUDART_CB finish(void *job) { delete static_cast<Job *>(job); }
void CUDART_CB count(void *counter) { ++*static_cast<int *>(counter); }

int main(int, char **arguments) {
  search(5000);
  search(1ull << 33);
  optIn(std::atoi(arguments[1]));
  int counter = 0;
  cudaLaunchHostFunc(nullptr, count, &counter);
  cudaLaunchHostFunc(nullptr, finish, new Job);
}
