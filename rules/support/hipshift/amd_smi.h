/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * A GPU's sensors, through AMD SMI. Its library is loaded when it is first needed, so none is linked. Without
 * its header or its library, no sensor can be read.
 */
#ifndef HIPSHIFT_AMD_SMI_H
#define HIPSHIFT_AMD_SMI_H

#include <hip/hip_runtime_api.h>
#include <stdio.h>

typedef enum {
  hipshiftShaderMhz,
  hipshiftMostShaderMhz,
  hipshiftMemoryMhz,
  hipshiftMostMemoryMhz,
  hipshiftMilliwatts,
  hipshiftMostMilliwatts,
  hipshiftCelsius,
  hipshiftSlowdownCelsius,
  hipshiftShutdownCelsius,
  hipshiftShaderPercent,
  hipshiftMemoryPercent,
  hipshiftFanPercent,
  hipshiftUsedBytes
} hipshiftSensor;

#if __has_include(<amd_smi/amdsmi.h>)

#include <amd_smi/amdsmi.h>
#include <dlfcn.h>

/* The library of the header's version, since the layout of its structs changes between versions. */
static inline void *hipshiftSmiFunction(const char *name) {
  char file[32];
  void *library;
  snprintf(file, sizeof file, "libamd_smi.so.%d", (int)AMDSMI_LIB_VERSION_MAJOR);
  library = dlopen(file, RTLD_NOW | RTLD_NODELETE);
  return library ? dlsym(library, name) : 0;
}

#define HIPSHIFT_SMI(function, ...)                                                                          \
  (hipshiftSmiFunction(#function) &&                                                                         \
   ((__typeof__(&function))hipshiftSmiFunction(#function))(__VA_ARGS__) == AMDSMI_STATUS_SUCCESS)

static inline long long hipshiftSmiClock(amdsmi_processor_handle gpu, amdsmi_clk_type_t type, int most) {
  amdsmi_clk_info_t clock;
  return !HIPSHIFT_SMI(amdsmi_get_clock_info, gpu, type, &clock) ? -1LL : most ? clock.max_clk : clock.clk;
}

/* Some GPUs have no sensor at the edge. */
static inline long long hipshiftSmiCelsius(amdsmi_processor_handle gpu, amdsmi_temperature_metric_t metric) {
  int64_t degrees;
  return HIPSHIFT_SMI(amdsmi_get_temp_metric, gpu, AMDSMI_TEMPERATURE_TYPE_EDGE, metric, &degrees) ||
                 HIPSHIFT_SMI(amdsmi_get_temp_metric, gpu, AMDSMI_TEMPERATURE_TYPE_HOTSPOT, metric, &degrees)
             ? degrees
             : -1;
}

/* A GPU has one of the two readings, and all ones in the other. */
static inline long long hipshiftSmiMilliwatts(amdsmi_processor_handle gpu) {
  amdsmi_power_info_t power;
  unsigned watts;
  if (!HIPSHIFT_SMI(amdsmi_get_power_info, gpu, &power))
    return -1;
  watts = power.current_socket_power < 0xFFFF ? power.current_socket_power : power.average_socket_power;
  return watts < 0xFFFF ? watts * 1000LL : -1;
}

/* Negative if it cannot be read. */
static inline long long hipshiftReadSensor(int device, hipshiftSensor sensor) {
  static int isStarted;
  char address[32];
  unsigned domain, bus, slot;
  amdsmi_bdf_t place;
  amdsmi_processor_handle gpu;
  amdsmi_power_cap_info_t cap;
  amdsmi_engine_usage_t usage;
  int64_t speed;
  uint64_t amount;
  isStarted = isStarted || HIPSHIFT_SMI(amdsmi_init, AMDSMI_INIT_AMD_GPUS);
  if (!isStarted || hipDeviceGetPCIBusId(address, sizeof address, device) != hipSuccess ||
      sscanf(address, "%x:%x:%x", &domain, &bus, &slot) != 3)
    return -1;
  place.as_uint = (uint64_t)domain << 16 | bus << 8 | slot << 3;
  if (!HIPSHIFT_SMI(amdsmi_get_processor_handle_from_bdf, place, &gpu))
    return -1;
  switch (sensor) {
  case hipshiftShaderMhz:
  case hipshiftMostShaderMhz:
    return hipshiftSmiClock(gpu, AMDSMI_CLK_TYPE_GFX, sensor == hipshiftMostShaderMhz);
  case hipshiftMemoryMhz:
  case hipshiftMostMemoryMhz:
    return hipshiftSmiClock(gpu, AMDSMI_CLK_TYPE_MEM, sensor == hipshiftMostMemoryMhz);
  case hipshiftMilliwatts:
    return hipshiftSmiMilliwatts(gpu);
  case hipshiftMostMilliwatts:
    return HIPSHIFT_SMI(amdsmi_get_power_cap_info, gpu, 0, &cap) ? (long long)(cap.power_cap / 1000) : -1;
  case hipshiftCelsius:
    return hipshiftSmiCelsius(gpu, AMDSMI_TEMP_CURRENT);
  case hipshiftSlowdownCelsius:
    return hipshiftSmiCelsius(gpu, AMDSMI_TEMP_CRITICAL);
  case hipshiftShutdownCelsius:
    return hipshiftSmiCelsius(gpu, AMDSMI_TEMP_EMERGENCY);
  case hipshiftShaderPercent:
    return HIPSHIFT_SMI(amdsmi_get_gpu_activity, gpu, &usage) && usage.gfx_activity <= 100
               ? usage.gfx_activity
               : -1LL;
  case hipshiftMemoryPercent:
    return HIPSHIFT_SMI(amdsmi_get_gpu_activity, gpu, &usage) && usage.umc_activity <= 100
               ? usage.umc_activity
               : -1LL;
  case hipshiftFanPercent:
    return HIPSHIFT_SMI(amdsmi_get_gpu_fan_speed, gpu, 0, &speed) &&
                   HIPSHIFT_SMI(amdsmi_get_gpu_fan_speed_max, gpu, 0, &amount) && amount > 0
               ? speed * 100 / (long long)amount
               : -1;
  case hipshiftUsedBytes:
    return HIPSHIFT_SMI(amdsmi_get_gpu_memory_usage, gpu, AMDSMI_MEM_TYPE_VRAM, &amount) ? (long long)amount
                                                                                         : -1;
  }
  return -1;
}

#else

static inline long long hipshiftReadSensor(int device, hipshiftSensor sensor) {
  (void)device;
  (void)sensor;
  return -1;
}

#endif

#endif
