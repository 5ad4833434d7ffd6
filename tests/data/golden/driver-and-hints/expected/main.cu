#include "hipshift/driver.h"
#include "hipshift/l2_window.h"
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#include <cstdio>
#include <hip/hip_runtime.h>

struct Pair { char letter; float weight; };
size_t sharedBytes(int block) { return block * 4; }
hipError_t bestShape(hipFunction_t kernel, int *grid, int *block) {
  return hipshiftModuleOccupancyMaxPotentialBlockSize(grid, block, kernel, sharedBytes, 0, 0);
}

int main(int argc, char **) {
  const Pair narrowed{64 + argc, 0.5 * argc};
  int values[4] = {1, 2, 3, 4}, third = 0;
  hipDeviceptr_t base, cursor;
  hipInit(0);
  hipFree(0);
  hipMalloc((void **)&base, sizeof values);
  hipMemcpyHtoD(base, (void *)values, sizeof values);
  const size_t address = HIPSHIFT_ADDRESS(HIPSHIFT_BYTES(base) + 0);
  cursor = (hipDeviceptr_t)(address);
  HIPSHIFT_BYTES_IN(cursor) += sizeof(int);
  hipMemcpyDtoH(&third, HIPSHIFT_BYTES(cursor) + sizeof(int), sizeof(int));
  printf("%c %d %d %d\n", narrowed.letter, third, (int)(HIPSHIFT_BYTES(cursor) - HIPSHIFT_BYTES(base)), (int)(HIPSHIFT_ADDRESS(cursor) % 8));

  hipshiftStreamAttrValue hint = {};
  hint.accessPolicyWindow.base_ptr = (void *)base;
  hint.accessPolicyWindow.hitProp = hipAccessPropertyPersisting;
  printf("%d %d %d\n", (int)hipshiftSetL2Limit(hipshiftLimitPersistingL2CacheSize, 1 << 20),
         (int)hipshiftStreamSetAttribute(0, hipshiftStreamAttributeAccessPolicyWindow, &hint), (int)hipshiftCtxResetPersistingL2Cache());
}
