#include <hip/hip_runtime.h>
#include <dlfcn.h>
#include <stdio.h>

void *driver() { return dlopen("libcuda.so.1", RTLD_NOW); }
void *unrelated() { return dlopen("/usr/lib/libcurl.so", RTLD_NOW); }
void complain() { puts("cannot find libcuda.so.1"); }

hipError_t hipDeviceSynchronize() { return hipSuccess; }
void *allocator() { return (void *)&hipMalloc; }
void *initialiser() { return (void *)&hipInit; }
hipDeviceptr_t aligned(hipDeviceptr_t pointer) { return pointer & ~255ull; }
