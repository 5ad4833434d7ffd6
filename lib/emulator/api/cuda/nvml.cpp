// The queries of NVML that a port has too. An emulated chip has no sensors, on either vendor's side.

#include "lib/emulator/api/cuda/driver.h"
#include "lib/emulator/emulated_chip.h"

#if __has_include(<nvml.h>)

#include <fmt/format.h>
#include <nvml.h>

#include <sstream>
#include <utility>

namespace hipshift::emulator {
namespace {

int numberOf(nvmlDevice_t device) { return static_cast<int>(std::bit_cast<std::intptr_t>(device)) - 1; }

nvmlReturn_t giveNvmlText(char *out, unsigned room, std::string_view text) {
  if (out == nullptr || text.size() >= room)
    return out == nullptr ? NVML_ERROR_INVALID_ARGUMENT : NVML_ERROR_INSUFFICIENT_SIZE;
  out[text.copy(out, text.size())] = '\0';
  return NVML_SUCCESS;
}

/// Domain, bus and slot.
std::array<unsigned, 3> placeIn(const std::string &address) {
  std::array<unsigned, 3> place{};
  std::istringstream text(address);
  for (unsigned &part : place)
    (text >> std::hex >> part).ignore();
  return place;
}

std::array<unsigned, 3> placeOnBus(int device) {
  std::array<char, NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE> address{};
  cudaDeviceGetPCIBusId(address.data(), address.size(), device);
  return placeIn(address.data());
}

std::string uuidOf(int device) {
  cudaDeviceProp properties{};
  cudaGetDeviceProperties(&properties, device);
  std::string text = "GPU-";
  for (std::size_t index = 0; const char byte : properties.uuid.bytes) {
    text += fmt::format("{}{:02x}", index >= 4 && index <= 10 && index % 2 == 0 ? "-" : "",
                        static_cast<unsigned char>(byte));
    ++index;
  }
  return text;
}

nvmlReturn_t giveFirstDevice(nvmlDevice_t *found, const std::function<bool(int)> &test) {
  for (int device = 0; found != nullptr && device < settings().devices; ++device)
    if (test(device)) {
      *found = std::bit_cast<nvmlDevice_t>(std::intptr_t{device} + 1);
      return NVML_SUCCESS;
    }
  return NVML_ERROR_NOT_FOUND;
}

} // namespace

extern "C" {

nvmlReturn_t nvmlInit() { return NVML_SUCCESS; }
nvmlReturn_t nvmlShutdown() { return NVML_SUCCESS; }

const char *nvmlErrorString(nvmlReturn_t result) {
  static const std::map<nvmlReturn_t, const char *> texts = {
      {NVML_SUCCESS, "Success"},
      {NVML_ERROR_INVALID_ARGUMENT, "Invalid Argument"},
      {NVML_ERROR_NOT_SUPPORTED, "Not Supported"},
      {NVML_ERROR_NOT_FOUND, "Not Found"},
      {NVML_ERROR_INSUFFICIENT_SIZE, "Insufficient Size"}};
  return texts.contains(result) ? texts.at(result) : "Unknown Error";
}

nvmlReturn_t nvmlSystemGetDriverVersion(char *text, unsigned room) {
  return giveNvmlText(text, room, fmt::format("{}.{}", CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10));
}

nvmlReturn_t nvmlDeviceGetCount(unsigned *count) {
  *count = settings().devices;
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device) {
  return giveFirstDevice(device, [&](int number) { return std::cmp_equal(number, index); }) == NVML_SUCCESS
             ? NVML_SUCCESS
             : NVML_ERROR_INVALID_ARGUMENT;
}
nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *address, nvmlDevice_t *device) {
  return giveFirstDevice(device, [&](int number) { return placeOnBus(number) == placeIn(address); });
}
nvmlReturn_t nvmlDeviceGetHandleByUUID(const char *uuid, nvmlDevice_t *device) {
  return giveFirstDevice(device, [&](int number) { return uuidOf(number) == uuid; });
}

nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *index) {
  *index = numberOf(device);
  return NVML_SUCCESS;
}
nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t, char *name, unsigned room) {
  return giveNvmlText(name, room, emulatedChip().name);
}
nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char *text, unsigned room) {
  return giveNvmlText(text, room, uuidOf(numberOf(device)));
}

nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t *pci) {
  const auto [domain, bus, slot] = placeOnBus(numberOf(device));
  *pci = {};
  pci->domain = domain;
  pci->bus = bus;
  pci->device = slot;
  giveNvmlText(pci->busIdLegacy, sizeof pci->busIdLegacy,
               fmt::format("{:04x}:{:02x}:{:02x}.0", domain, bus, slot));
  return giveNvmlText(pci->busId, sizeof pci->busId,
                      fmt::format("{:08X}:{:02X}:{:02X}.0", domain, bus, slot));
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t, nvmlMemory_t *memory) {
  std::size_t available = 0;
  std::size_t total = 0;
  cudaMemGetInfo(&available, &total);
  *memory = {total, available, total - available};
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t, nvmlClockType_t type, unsigned *megahertz) {
  const Chip &chip = emulatedChip();
  *megahertz = (type == NVML_CLOCK_MEM ? chip.memoryClockKilohertz : chip.clockKilohertz) / 1000;
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned *megahertz) {
  return nvmlDeviceGetMaxClockInfo(device, type, megahertz);
}

#define HIPSHIFT_WITHOUT_SENSOR(name, ...)                                                                   \
  nvmlReturn_t nvmlDevice##name(nvmlDevice_t __VA_OPT__(, ) __VA_ARGS__) { return NVML_ERROR_NOT_SUPPORTED; }
HIPSHIFT_WITHOUT_SENSOR(GetApplicationsClock, nvmlClockType_t, unsigned *)
HIPSHIFT_WITHOUT_SENSOR(GetCpuAffinity, unsigned, unsigned long *)
HIPSHIFT_WITHOUT_SENSOR(GetCurrPcieLinkGeneration, unsigned *)
HIPSHIFT_WITHOUT_SENSOR(GetCurrPcieLinkWidth, unsigned *)
HIPSHIFT_WITHOUT_SENSOR(GetCurrentClocksThrottleReasons, unsigned long long *)
HIPSHIFT_WITHOUT_SENSOR(GetEnforcedPowerLimit, unsigned *)
HIPSHIFT_WITHOUT_SENSOR(GetFanSpeed, unsigned *)
HIPSHIFT_WITHOUT_SENSOR(GetMaxPcieLinkGeneration, unsigned *)
HIPSHIFT_WITHOUT_SENSOR(GetMaxPcieLinkWidth, unsigned *)
HIPSHIFT_WITHOUT_SENSOR(GetMinorNumber, unsigned *)
HIPSHIFT_WITHOUT_SENSOR(GetPowerManagementLimit, unsigned *)
HIPSHIFT_WITHOUT_SENSOR(GetPowerUsage, unsigned *)
HIPSHIFT_WITHOUT_SENSOR(GetSamples, nvmlSamplingType_t, unsigned long long, nvmlValueType_t *, unsigned *,
                        nvmlSample_t *)
HIPSHIFT_WITHOUT_SENSOR(GetSerial, char *, unsigned)
HIPSHIFT_WITHOUT_SENSOR(GetTemperature, nvmlTemperatureSensors_t, unsigned *)
HIPSHIFT_WITHOUT_SENSOR(GetTemperatureThreshold, nvmlTemperatureThresholds_t, unsigned *)
HIPSHIFT_WITHOUT_SENSOR(GetTotalEnergyConsumption, unsigned long long *)
HIPSHIFT_WITHOUT_SENSOR(GetUtilizationRates, nvmlUtilization_t *)
HIPSHIFT_WITHOUT_SENSOR(GetVbiosVersion, char *, unsigned)
HIPSHIFT_WITHOUT_SENSOR(SetApplicationsClocks, unsigned, unsigned)
HIPSHIFT_WITHOUT_SENSOR(SetCpuAffinity)
HIPSHIFT_WITHOUT_SENSOR(SetPowerManagementLimit, unsigned)
#undef HIPSHIFT_WITHOUT_SENSOR
}

} // namespace hipshift::emulator

#endif
