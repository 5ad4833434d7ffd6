// What works on NVIDIA's GPUs and can fail on AMD's. The argument names one mistake; with none, each is done right.
#include "../check.h"

#include <string>

__global__ void store(int *to) { *to = 5; }
__global__ void add(int *to) { atomicAdd(to, 1); }
__global__ void raise(int *to) { atomicMax(to, 9); }
__global__ void raiseForSystem(int *to) { atomicMax_system(to, 8); }
__global__ void addUnsafely(double *to) { unsafeAtomicAdd(to, 1.0); }

std::string mistake;

void useRegisteredMemory() {
  static int own;
  int *onDevice = &own;
  OK(hipHostRegister(&own, sizeof own, 0));
  if (mistake != "registered")
    OK(hipHostGetDevicePointer((void **)&onDevice, &own, 0));
  store<<<1, 1>>>(onDevice);
  OK(hipHostUnregister(&own));
  EXPECT(own == 5);
}

void useAtomics() {
  int *shared = nullptr, *pinned = nullptr;
  OK(hipMallocManaged(&shared, 8));
  OK(hipHostMalloc(&pinned, 8, mistake == "mapped" ? hipHostMallocMapped : hipHostMallocNonCoherent));
  *shared = *pinned = 0;
  add<<<1, 1>>>(shared);
  raiseForSystem<<<1, 1>>>(shared);
  if (mistake == "double")
    addUnsafely<<<1, 1>>>((double *)shared);
  OK(hipDeviceSynchronize());
  if (mistake != "managed")
    OK(hipMemAdvise(shared, 8, hipMemAdviseSetCoarseGrain, 0));
  raise<<<1, 1>>>(shared);
  raise<<<1, 1>>>(pinned);
  OK(hipDeviceSynchronize());
  EXPECT(*shared == 9 && *pinned == 9);
}

void copyFromPageableMemory() {
  constexpr size_t width = 1 << 18;
  char *device = nullptr, copied[2] = {};
  OK(hipMalloc(&device, 4 * width));
  std::vector<char> rows(2 * width, 1);
  // A linear copy has read its source when the call returns.
  OK(hipMemcpyAsync(device + 2 * width, rows.data(), width, hipMemcpyHostToDevice, nullptr));
  rows[0] = 2;
  OK(hipMemcpy2DAsync(device, width, rows.data(), width, width, 2, hipMemcpyHostToDevice, nullptr));
  if (mistake == "changed")
    rows[width] = 3;
  if (mistake == "freed")
    std::vector<char>().swap(rows);
  OK(hipStreamSynchronize(nullptr));
  rows.assign(2 * width, 4);
  OK(hipMemcpy2D(copied, 1, device, 2 * width, 1, 2, hipMemcpyDeviceToHost));
  EXPECT(copied[0] == 2 && copied[1] == 1);
}

int main(int count, char **arguments) {
  mistake = count > 1 ? arguments[1] : "";
  useRegisteredMemory();
  useAtomics();
  copyFromPageableMemory();
  return finish();
}
