#include <cstdio>
#include <nvml.h>

int main() {
  unsigned count, index, other, mhz, milliwatts, celsius;
  nvmlDevice_t device, same;
  nvmlMemory_t memory;
  char uuid[NVML_DEVICE_UUID_BUFFER_SIZE];
  if (nvmlInit() || nvmlDeviceGetCount(&count) || nvmlDeviceGetHandleByPciBusId("00000000:02:00.0", &device) ||
      nvmlDeviceGetIndex(device, &index) || nvmlDeviceGetUUID(device, uuid, sizeof uuid) ||
      nvmlDeviceGetHandleByUUID(uuid, &same) || nvmlDeviceGetIndex(same, &other) || nvmlDeviceGetMemoryInfo(device, &memory))
    return 1;
  std::printf("%u GPUs; bus 2 is GPU %u, %s by its UUID; %llu GiB\n", count, index, other == index ? "also" : "not", memory.total >> 30);
  if (nvmlDeviceGetMaxClockInfo(device, NVML_CLOCK_SM, &mhz))
    return 2;
  if (const nvmlReturn_t result = nvmlDeviceGetPowerUsage(device, &milliwatts))
    std::printf("%u MHz, %s\n", mhz, nvmlErrorString(result));
  else if (!nvmlDeviceGetTemperature(device, NVML_TEMPERATURE_GPU, &celsius))
    std::printf("%u MHz, %u mW, %u C\n", mhz, milliwatts, celsius);
  return nvmlShutdown();
}
