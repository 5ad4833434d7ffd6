/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * NVML's common queries. The HIP runtime says which GPUs there are, so they have its numbers. A sensor that
 * AMD SMI cannot read is not supported.
 */
#ifndef HIPSHIFT_NVML_H
#define HIPSHIFT_NVML_H

#ifdef __HIP_PLATFORM_NVIDIA__

#include <nvml.h>

#else

#include "amd_smi.h"

#include <sched.h>
#include <stdint.h>
#include <string.h>
#include <sys/time.h>

#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE 32
#define NVML_DEVICE_SERIAL_BUFFER_SIZE 30
#define NVML_DEVICE_VBIOS_VERSION_BUFFER_SIZE 32
#define NVML_DEVICE_UUID_BUFFER_SIZE 80
#define NVML_DEVICE_UUID_V2_BUFFER_SIZE 96
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80
#define nvmlClocksThrottleReasonNone 0x0ULL
#define nvmlClocksThrottleReasonSwPowerCap 0x4ULL
#define nvmlClocksThrottleReasonHwSlowdown 0x8ULL
#define nvmlClocksThrottleReasonSwThermalSlowdown 0x20ULL
#define nvmlClocksThrottleReasonHwThermalSlowdown 0x40ULL
#define nvmlClocksThrottleReasonHwPowerBrakeSlowdown 0x80ULL
#define nvmlClocksThrottleReasonAll 0x1FFULL

typedef enum {
  NVML_SUCCESS,
  NVML_ERROR_UNINITIALIZED,
  NVML_ERROR_INVALID_ARGUMENT,
  NVML_ERROR_NOT_SUPPORTED,
  NVML_ERROR_NO_PERMISSION,
  NVML_ERROR_NOT_FOUND = 6,
  NVML_ERROR_INSUFFICIENT_SIZE,
  NVML_ERROR_DRIVER_NOT_LOADED = 9,
  NVML_ERROR_UNKNOWN = 999
} nvmlReturn_t;
typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM } nvmlClockType_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
typedef enum {
  NVML_TEMPERATURE_THRESHOLD_SHUTDOWN,
  NVML_TEMPERATURE_THRESHOLD_SLOWDOWN
} nvmlTemperatureThresholds_t;
typedef enum { NVML_GPU_UTILIZATION_SAMPLES = 1, NVML_MEMORY_UTILIZATION_SAMPLES } nvmlSamplingType_t;
typedef enum { NVML_VALUE_TYPE_UNSIGNED_INT = 1 } nvmlValueType_t;

/* The device's number plus one. */
typedef struct hipshiftNvmlDevice *nvmlDevice_t;
typedef struct {
  unsigned long long total, free, used;
} nvmlMemory_t;
typedef struct {
  unsigned gpu, memory;
} nvmlUtilization_t;
typedef union {
  double dVal;
  unsigned uiVal;
  unsigned long ulVal;
  unsigned long long ullVal;
} nvmlValue_t;
typedef struct {
  unsigned long long timeStamp;
  nvmlValue_t sampleValue;
} nvmlSample_t;
typedef struct {
  char busIdLegacy[16];
  unsigned domain, bus, device, pciDeviceId, pciSubSystemId;
  char busId[NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE];
} nvmlPciInfo_t;

static inline int hipshiftNvmlNumber(nvmlDevice_t device) { return (int)(intptr_t)device - 1; }

/* An error of NVML's must not become the runtime's last. */
static inline nvmlReturn_t hipshiftNvmlResult(hipError_t status, nvmlReturn_t otherwise) {
  if (status == hipSuccess)
    return NVML_SUCCESS;
  (void)hipGetLastError();
  return otherwise;
}

static inline nvmlReturn_t hipshiftNvmlRead(nvmlDevice_t device, hipshiftSensor sensor, unsigned *value) {
  const long long reading = hipshiftReadSensor(hipshiftNvmlNumber(device), sensor);
  if (!value)
    return NVML_ERROR_INVALID_ARGUMENT;
  if (reading >= 0)
    *value = (unsigned)reading;
  return reading >= 0 ? NVML_SUCCESS : NVML_ERROR_NOT_SUPPORTED;
}

static inline const char *nvmlErrorString(nvmlReturn_t result) {
  return result == NVML_SUCCESS                   ? "Success"
         : result == NVML_ERROR_INVALID_ARGUMENT  ? "Invalid Argument"
         : result == NVML_ERROR_NOT_SUPPORTED     ? "Not Supported"
         : result == NVML_ERROR_NOT_FOUND         ? "Not Found"
         : result == NVML_ERROR_INSUFFICIENT_SIZE ? "Insufficient Size"
         : result == NVML_ERROR_DRIVER_NOT_LOADED ? "Driver Not Loaded"
                                                  : "Unknown Error";
}

static inline nvmlReturn_t nvmlDeviceGetCount_v2(unsigned *count) {
  return hipshiftNvmlResult(hipGetDeviceCount((int *)count), NVML_ERROR_DRIVER_NOT_LOADED);
}

static inline nvmlReturn_t nvmlInit_v2(void) {
  unsigned count;
  return nvmlDeviceGetCount_v2(&count);
}

static inline nvmlReturn_t nvmlShutdown(void) { return NVML_SUCCESS; }

static inline nvmlReturn_t nvmlSystemGetDriverVersion(char *text, unsigned room) {
  int version = 0;
  const nvmlReturn_t result = hipshiftNvmlResult(hipDriverGetVersion(&version), NVML_ERROR_UNKNOWN);
  return snprintf(text, room, "%d.%d", version / 10000000, version / 100000 % 100) < (int)room
             ? result
             : NVML_ERROR_INSUFFICIENT_SIZE;
}

static inline nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned index, nvmlDevice_t *device) {
  unsigned count = 0;
  if (nvmlDeviceGetCount_v2(&count) != NVML_SUCCESS || index >= count || !device)
    return NVML_ERROR_INVALID_ARGUMENT;
  *device = (nvmlDevice_t)(intptr_t)(index + 1);
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *index) {
  *index = hipshiftNvmlNumber(device);
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned room) {
  return hipshiftNvmlResult(hipDeviceGetName(name, room, hipshiftNvmlNumber(device)),
                            NVML_ERROR_INVALID_ARGUMENT);
}

static inline nvmlReturn_t nvmlDeviceGetPciInfo_v3(nvmlDevice_t device, nvmlPciInfo_t *pci) {
  nvmlReturn_t result;
  memset(pci, 0, sizeof *pci);
  result = hipshiftNvmlResult(
      hipDeviceGetPCIBusId(pci->busIdLegacy, sizeof pci->busIdLegacy, hipshiftNvmlNumber(device)),
      NVML_ERROR_INVALID_ARGUMENT);
  if (sscanf(pci->busIdLegacy, "%x:%x:%x", &pci->domain, &pci->bus, &pci->device) == 3)
    snprintf(pci->busId, sizeof pci->busId, "%08X:%02X:%02X.0", pci->domain, pci->bus, pci->device);
  return result;
}

static inline nvmlReturn_t nvmlDeviceGetHandleByPciBusId_v2(const char *address, nvmlDevice_t *device) {
  unsigned index, domain, bus, slot;
  nvmlPciInfo_t pci;
  if (sscanf(address, "%x:%x:%x", &domain, &bus, &slot) != 3)
    return NVML_ERROR_INVALID_ARGUMENT;
  for (index = 0; nvmlDeviceGetHandleByIndex_v2(index, device) == NVML_SUCCESS; ++index)
    if (nvmlDeviceGetPciInfo_v3(*device, &pci) == NVML_SUCCESS && pci.domain == domain && pci.bus == bus &&
        pci.device == slot)
      return NVML_SUCCESS;
  return NVML_ERROR_NOT_FOUND;
}

/* As programs write it from the runtime's bytes. */
static inline nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char *text, unsigned room) {
  hipUUID uuid;
  int index;
  if (room < 41)
    return NVML_ERROR_INSUFFICIENT_SIZE;
  if (hipshiftNvmlResult(hipDeviceGetUuid(&uuid, hipshiftNvmlNumber(device)), NVML_ERROR_UNKNOWN) !=
      NVML_SUCCESS)
    return NVML_ERROR_INVALID_ARGUMENT;
  for (index = 0; index < 16; ++index)
    text += snprintf(text, 7, "%s%02x",
                     index == 0                                    ? "GPU-"
                     : index >= 4 && index <= 10 && index % 2 == 0 ? "-"
                                                                   : "",
                     (unsigned char)uuid.bytes[index]);
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetHandleByUUID(const char *wanted, nvmlDevice_t *device) {
  char uuid[NVML_DEVICE_UUID_BUFFER_SIZE];
  unsigned index;
  for (index = 0; nvmlDeviceGetHandleByIndex_v2(index, device) == NVML_SUCCESS; ++index)
    if (nvmlDeviceGetUUID(*device, uuid, sizeof uuid) == NVML_SUCCESS && strcmp(uuid, wanted) == 0)
      return NVML_SUCCESS;
  return NVML_ERROR_NOT_FOUND;
}

static inline nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
  const int number = hipshiftNvmlNumber(device);
  const long long used = hipshiftReadSensor(number, hipshiftUsedBytes);
  size_t available = 0, total = 0;
  int current = 0;
  hipError_t status = hipGetDevice(&current);
  if (status == hipSuccess && (status = hipSetDevice(number)) == hipSuccess) {
    status = hipMemGetInfo(&available, &total);
    (void)hipSetDevice(current);
  }
  memory->total = total;
  memory->used = used >= 0 ? (unsigned long long)used : total - available;
  memory->free = total - memory->used;
  return hipshiftNvmlResult(status, NVML_ERROR_INVALID_ARGUMENT);
}

static inline nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type,
                                                     unsigned *mhz) {
  const int of_memory = type == NVML_CLOCK_MEM;
  int khz = 0;
  hipError_t status = hipSuccess;
  const nvmlReturn_t read =
      hipshiftNvmlRead(device, of_memory ? hipshiftMostMemoryMhz : hipshiftMostShaderMhz, mhz);
  if (read != NVML_ERROR_NOT_SUPPORTED)
    return read;
  status =
      hipDeviceGetAttribute(&khz, of_memory ? hipDeviceAttributeMemoryClockRate : hipDeviceAttributeClockRate,
                            hipshiftNvmlNumber(device));
  *mhz = (unsigned)khz / 1000;
  return hipshiftNvmlResult(status, NVML_ERROR_INVALID_ARGUMENT);
}

/* Without a sensor, it is the rated clock. */
static inline nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned *mhz) {
  return hipshiftNvmlRead(device, type == NVML_CLOCK_MEM ? hipshiftMemoryMhz : hipshiftShaderMhz, mhz) ==
                 NVML_SUCCESS
             ? NVML_SUCCESS
             : nvmlDeviceGetMaxClockInfo(device, type, mhz);
}

static inline nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned *milliwatts) {
  return hipshiftNvmlRead(device, hipshiftMilliwatts, milliwatts);
}

static inline nvmlReturn_t nvmlDeviceGetPowerManagementLimit(nvmlDevice_t device, unsigned *milliwatts) {
  return hipshiftNvmlRead(device, hipshiftMostMilliwatts, milliwatts);
}

static inline nvmlReturn_t nvmlDeviceGetEnforcedPowerLimit(nvmlDevice_t device, unsigned *milliwatts) {
  return nvmlDeviceGetPowerManagementLimit(device, milliwatts);
}

static inline nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t sensor,
                                                    unsigned *celsius) {
  (void)sensor;
  return hipshiftNvmlRead(device, hipshiftCelsius, celsius);
}

static inline nvmlReturn_t
nvmlDeviceGetTemperatureThreshold(nvmlDevice_t device, nvmlTemperatureThresholds_t type, unsigned *celsius) {
  return hipshiftNvmlRead(
      device, type == NVML_TEMPERATURE_THRESHOLD_SLOWDOWN ? hipshiftSlowdownCelsius : hipshiftShutdownCelsius,
      celsius);
}

static inline nvmlReturn_t nvmlDeviceGetFanSpeed(nvmlDevice_t device, unsigned *percent) {
  return hipshiftNvmlRead(device, hipshiftFanPercent, percent);
}

static inline nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t *rates) {
  const nvmlReturn_t result = hipshiftNvmlRead(device, hipshiftShaderPercent, &rates->gpu);
  return result == NVML_SUCCESS ? hipshiftNvmlRead(device, hipshiftMemoryPercent, &rates->memory) : result;
}

/* AMD SMI keeps no history, so there is one sample: the present. */
static inline nvmlReturn_t nvmlDeviceGetSamples(nvmlDevice_t device, nvmlSamplingType_t type,
                                                unsigned long long after, nvmlValueType_t *valueType,
                                                unsigned *count, nvmlSample_t *samples) {
  struct timeval now;
  (void)after;
  if (samples && *count == 0)
    return NVML_ERROR_INSUFFICIENT_SIZE;
  *valueType = NVML_VALUE_TYPE_UNSIGNED_INT;
  *count = 1;
  if (!samples)
    return NVML_SUCCESS;
  gettimeofday(&now, 0);
  samples->timeStamp = now.tv_sec * 1000000ULL + now.tv_usec;
  return hipshiftNvmlRead(
      device, type == NVML_GPU_UTILIZATION_SAMPLES ? hipshiftShaderPercent : hipshiftMemoryPercent,
      &samples->sampleValue.uiVal);
}

/* Many of NVIDIA's own GPUs give this answer too, so programs expect it. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define HIPSHIFT_NVML_UNKNOWN(name, ...)                                                                     \
  static inline nvmlReturn_t name(nvmlDevice_t device, __VA_ARGS__) {                                        \
    return device ? NVML_ERROR_NOT_SUPPORTED : NVML_ERROR_INVALID_ARGUMENT;                                  \
  }
HIPSHIFT_NVML_UNKNOWN(nvmlDeviceGetApplicationsClock, nvmlClockType_t type, unsigned *mhz)
HIPSHIFT_NVML_UNKNOWN(nvmlDeviceGetCurrentClocksThrottleReasons, unsigned long long *reasons)
HIPSHIFT_NVML_UNKNOWN(nvmlDeviceGetCurrPcieLinkGeneration, unsigned *value)
HIPSHIFT_NVML_UNKNOWN(nvmlDeviceGetCurrPcieLinkWidth, unsigned *value)
HIPSHIFT_NVML_UNKNOWN(nvmlDeviceGetMaxPcieLinkGeneration, unsigned *value)
HIPSHIFT_NVML_UNKNOWN(nvmlDeviceGetMaxPcieLinkWidth, unsigned *value)
HIPSHIFT_NVML_UNKNOWN(nvmlDeviceGetMinorNumber, unsigned *value)
HIPSHIFT_NVML_UNKNOWN(nvmlDeviceGetSerial, char *text, unsigned room)
HIPSHIFT_NVML_UNKNOWN(nvmlDeviceGetTotalEnergyConsumption, unsigned long long *millijoules)
HIPSHIFT_NVML_UNKNOWN(nvmlDeviceGetVbiosVersion, char *text, unsigned room)
HIPSHIFT_NVML_UNKNOWN(nvmlDeviceSetApplicationsClocks, unsigned memoryMhz, unsigned shaderMhz)
HIPSHIFT_NVML_UNKNOWN(nvmlDeviceSetPowerManagementLimit, unsigned milliwatts)
#pragma GCC diagnostic pop

/* Linux lists the processors near a PCI device, as "0-15,32-47". */
static inline nvmlReturn_t nvmlDeviceGetCpuAffinity(nvmlDevice_t device, unsigned words, unsigned long *set) {
  const unsigned bits = 8 * sizeof *set;
  char name[80];
  unsigned first, last;
  nvmlPciInfo_t pci;
  FILE *file;
  if (nvmlDeviceGetPciInfo_v3(device, &pci) != NVML_SUCCESS)
    return NVML_ERROR_INVALID_ARGUMENT;
  snprintf(name, sizeof name, "/sys/bus/pci/devices/%04x:%02x:%02x.0/local_cpulist", pci.domain, pci.bus,
           pci.device);
  if (!(file = fopen(name, "r")))
    return NVML_ERROR_NOT_SUPPORTED;
  memset(set, 0, words * sizeof *set);
  for (; fscanf(file, "%u", &first) == 1; (void)fgetc(file))
    for (last = fscanf(file, "-%u", &last) == 1 ? last : first; first <= last && first < words * bits;
         ++first)
      set[first / bits] |= 1UL << first % bits;
  fclose(file);
  return NVML_SUCCESS;
}

#ifdef CPU_SETSIZE
static inline nvmlReturn_t nvmlDeviceSetCpuAffinity(nvmlDevice_t device) {
  unsigned long words[sizeof(cpu_set_t) / sizeof(unsigned long)];
  cpu_set_t set;
  const nvmlReturn_t result = nvmlDeviceGetCpuAffinity(device, sizeof words / sizeof *words, words);
  if (result != NVML_SUCCESS)
    return result;
  memcpy(&set, words, sizeof set);
  return sched_setaffinity(0, sizeof set, &set) == 0 ? NVML_SUCCESS : NVML_ERROR_NOT_SUPPORTED;
}
#endif

#define nvmlInit nvmlInit_v2
#define nvmlDeviceGetCount nvmlDeviceGetCount_v2
#define nvmlDeviceGetHandleByIndex nvmlDeviceGetHandleByIndex_v2
#define nvmlDeviceGetHandleByPciBusId nvmlDeviceGetHandleByPciBusId_v2
#define nvmlDeviceGetPciInfo nvmlDeviceGetPciInfo_v3

#endif

#endif
