// A libcuda.so.1 that only reports one GPU, so that programs without kernels can go through the harness.
#include <cstddef>
#include <cstdio>

extern "C" {
int cuInit(unsigned) { return 0; }
int cuDriverGetVersion(int *version) { return *version = 12090, 0; }
int cuDeviceGetCount(int *count) { return *count = 1, 0; }
int cuDeviceGet(int *device, int ordinal) { return *device = ordinal, 0; }
int cuDeviceGetName(char *name, int size, int) { return std::snprintf(name, size, "Fake GPU 9000"), 0; }
int cuDeviceGetPCIBusId(char *address, int size, int) {
  return std::snprintf(address, size, "0000:3B:00.0"), 0;
}
int cuDeviceTotalMem_v2(std::size_t *bytes, int) { return *bytes = std::size_t{1} << 30, 0; }
/// Answers with the attribute's own number, which shows that the right one was asked for.
int cuDeviceGetAttribute(int *value, int attribute, int) { return *value = attribute, 0; }
}
