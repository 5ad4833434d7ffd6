#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>

void *driver() { return dlopen("libcuda.so.1", RTLD_NOW); }
void *unrelated() { return dlopen("/usr/lib/libcurl.so", RTLD_NOW); }
void complain() { puts("cannot find libcuda.so.1"); }

CUresult cuCtxSynchronize() { return CUDA_SUCCESS; }
void *allocator() { return (void *)&cuMemAlloc; }
void *initialiser() { return (void *)&cuInit; }
CUdeviceptr aligned(CUdeviceptr pointer) { return pointer & ~255ull; }
