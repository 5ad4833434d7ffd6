// The calls that ROCm 7 added. With an argument, it gives a fill its width in bytes.
#include "../check.h"

#include <cstring>

__global__ void increment(int *value) { ++*value; }

template <class T> T fetch(const T *from) {
  T value{};
  OK(hipMemcpy(&value, from, sizeof value, hipMemcpyDeviceToHost));
  return value;
}

void checkLaunches(int *device) {
  void *arguments[] = {&device};
  hipLaunchAttribute attributes[2] = {};
  attributes[0].id = hipLaunchAttributePriority;
  attributes[1].id = hipLaunchAttributeCooperative;
  hipLaunchConfig_t launch{1, 1, 0, nullptr, attributes, 0};
  OK(hipMemset(device, 0, sizeof *device));
  OK(hipLaunchKernelExC(&launch, (void *)increment, arguments));
  launch.numAttrs = 2;
  EXPECT(hipLaunchKernelExC(&launch, (void *)increment, arguments) == hipErrorInvalidConfiguration);
  EXPECT(fetch(device) == 1);
  attributes[1].val.cooperative = 1;
  launch.gridDim = 1 << 20;
  EXPECT(hipLaunchKernelExC(&launch, (void *)increment, arguments) == hipErrorCooperativeLaunchTooLarge);
  launch.gridDim = 1;
  OK(hipLaunchKernelExC(&launch, (void *)increment, arguments));
  EXPECT(fetch(device) == 2);

  size_t bytes = 0;
  OK(hipOccupancyAvailableDynamicSMemPerBlock(&bytes, (void *)increment, 3, 256));
  EXPECT(bytes == 21504);
}

void checkTransfers(int *device) {
  OK(hipMemset(device, 0, 64));
  OK(hipMemsetD2D32(device, 32, 7, 2, 2));
  EXPECT(fetch(device + 1) == 7 && fetch(device + 2) == 0 && fetch(device + 9) == 7);
  // With one row, the width counts bytes.
  OK(hipMemsetD2D16Async(device, 32, 1, 4, 1, nullptr));
  EXPECT(fetch(device) == 0x10001 && fetch(device + 1) == 7);

  hipMemcpy3DPeerParms volume{};
  volume.srcPtr = make_hipPitchedPtr(device, 32, 32, 2);
  volume.dstPtr = make_hipPitchedPtr(device + 32, 8, 8, 2);
  volume.extent = make_hipExtent(8, 2, 1);
  OK(hipMemcpy3DPeer(&volume));
  EXPECT(fetch(device + 32) == 0x10001 && fetch(device + 35) == 7);
  volume.dstDevice = 99;
  EXPECT(hipMemcpy3DPeerAsync(&volume, nullptr) == hipErrorInvalidDevice);

  void *to[] = {device + 40, device + 41}, *from[] = {device + 1, device};
  size_t bytes[] = {4, 4}, culprit = 0, first = 0;
  hipMemcpyAttributes attributes{};
  OK(hipMemcpyBatchAsync(to, from, bytes, 2, nullptr, nullptr, 0, &culprit, nullptr));
  EXPECT(fetch(device + 40) == 7 && fetch(device + 41) == 0x10001 && culprit == SIZE_MAX);
  EXPECT(hipMemcpyBatchAsync(to, from, bytes, 2, &attributes, &first, 1, &culprit, nullptr) == hipErrorNotSupported);
  bytes[1] = 0;
  EXPECT(hipMemcpyBatchAsync(to, from, bytes, 2, nullptr, nullptr, 0, &culprit, nullptr) == hipErrorInvalidValue);
  EXPECT(culprit == 1);

  EXPECT(hipMemPrefetchAsync_v2(device, 4, {hipMemLocationTypeDevice, 0}, 1, nullptr) == hipErrorInvalidValue);
  EXPECT(hipMemPrefetchAsync_v2(device, 4, {hipMemLocationTypeDevice, 99}, 0, nullptr) == hipErrorInvalidDevice);
  EXPECT(hipMemAdvise_v2(device, 4, hipMemAdviseSetAccessedBy, {hipMemLocationTypeInvalid, 0}) == hipErrorInvalidValue);
}

void checkStreams() {
  hipStream_t first, second;
  unsigned long long firstId = 0, secondId = 0;
  hipStreamAttrValue value{};
  OK(hipStreamCreateWithPriority(&first, 0, -1));
  OK(hipStreamCreate(&second));
  OK(hipStreamGetId(first, &firstId));
  OK(hipStreamGetId(second, &secondId));
  EXPECT(firstId != secondId);
  EXPECT(hipStreamSetAttribute(first, hipStreamAttributeAccessPolicyWindow, &value) == hipErrorInvalidValue);
  value.syncPolicy = hipSyncPolicyYield;
  OK(hipStreamSetAttribute(first, hipStreamAttributeSynchronizationPolicy, &value));
  OK(hipStreamGetAttribute(second, hipStreamAttributeSynchronizationPolicy, &value));
  EXPECT(value.syncPolicy == hipSyncPolicyAuto);
  OK(hipStreamCopyAttributes(second, first));
  OK(hipStreamGetAttribute(second, hipStreamAttributeSynchronizationPolicy, &value));
  EXPECT(value.syncPolicy == hipSyncPolicyYield);
  OK(hipStreamGetAttribute(first, hipStreamAttributePriority, &value));
  EXPECT(value.priority == -1);

  // The plain form refuses the null stream.
  unsigned flags = 1;
  OK(hipStreamGetFlags_spt(nullptr, &flags));
  EXPECT(flags == hipStreamDefault);
}

int main(int count, char **) {
  int *device = nullptr;
  OK(hipMalloc(&device, 256));
  if (count > 1)
    return hipMemsetD2D32(device, 32, 7, 16, 2);
  checkLaunches(device);
  checkTransfers(device);
  checkStreams();
  return finish();
}
