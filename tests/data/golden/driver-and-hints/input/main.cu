#include <cstdio>
#include <cuda.h>

struct Pair { char letter; float weight; };
size_t sharedBytes(int block) { return block * 4; }
CUresult bestShape(CUfunction kernel, int *grid, int *block) {
  return cuOccupancyMaxPotentialBlockSize(grid, block, kernel, sharedBytes, 0, 0);
}

int main(int argc, char **) {
  const Pair narrowed{64 + argc, 0.5 * argc};
  int values[4] = {1, 2, 3, 4}, third = 0;
  CUdeviceptr base, cursor;
  cuInit(0);
  cudaFree(0);
  cuMemAlloc(&base, sizeof values);
  cuMemcpyHtoD(base, values, sizeof values);
  const size_t address = base + 0;
  cursor = address;
  cursor += sizeof(int);
  cuMemcpyDtoH(&third, cursor + sizeof(int), sizeof(int));
  printf("%c %d %d %d\n", narrowed.letter, third, (int)(cursor - base), (int)(cursor % 8));

  cudaStreamAttrValue hint = {};
  hint.accessPolicyWindow.base_ptr = (void *)base;
  hint.accessPolicyWindow.hitProp = cudaAccessPropertyPersisting;
  printf("%d %d %d\n", (int)cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 1 << 20),
         (int)cudaStreamSetAttribute(0, cudaStreamAttributeAccessPolicyWindow, &hint), (int)cudaCtxResetPersistingL2Cache());
}
