// Describes another device than there is, to show what in a program's output is only about the device. Limits
// get tighter and never looser, so whatever the program then asks for can be done.

#include "verify/run/tracer/descriptions.h"

#include "verify/run/tracer/call.h"
#include "verify/run/tracer/summary.h"

#include <cstring>
#include <span>

namespace hipshift::run::tracer {
namespace {

using trace::OtherDevice;

OtherDevice otherDevice() {
  static const auto chosen = static_cast<OtherDevice>(numberIn(trace::variable::otherDevice));
  return chosen;
}

template <class Number> Number less(Number value) {
  constexpr Number kibibyte = 1024;
  const Number smaller = value - std::max<Number>(value / 8, value > 1 ? 1 : 0);
  return value >= 8 * kibibyte ? smaller / kibibyte * kibibyte : smaller;
}

/// For a figure of which only the value is known.
int otherFigure(int value) {
  // The warp and the limits of a block, which a port keeps. Only a block's depth is 64 on NVIDIA alone.
  if (value == 32 || (value == 64 && otherDevice() != OtherDevice::OtherFeatures) || value == 1024 ||
      value < 0)
    return value;
  // Alignments.
  if (value == 256 || value == 512)
    return 2 * value;
  if (value > 1)
    return less(value);
  return otherDevice() == OtherDevice::OtherFeatures ? 1 - value : value;
}

/// Down to 7.2, the lowest level that ports declare being 7.0. Code that was built for less than the device
/// has must not be taken for more.
int otherMajor(int major) { return std::min(major, 7); }
int otherMinor(int minor) { return minor == 2 ? 0 : 2; }

/// Where figures stand in a runtime's device properties, in ints. HIP's are laid out as CUDA 12's.
struct PropertyPlaces {
  std::size_t multiprocessors;
  std::size_t errorCorrection;
  std::size_t preemption;
  std::size_t blocksPerMultiprocessor;
};
constexpr PropertyPlaces ofCuda12{97, 145, 170, 178};
constexpr PropertyPlaces ofCuda13{96, 141, 165, 172};

void changeProperties(void *properties, const PropertyPlaces &at) {
  constexpr std::size_t identity = 64;
  constexpr std::size_t memory = 72;
  constexpr std::size_t major = 90;
  constexpr std::size_t featuresAtEnd = 17;
  const std::span words(static_cast<int *>(properties), at.blocksPerMultiprocessor + featuresAtEnd);
  const std::vector<int> real(words.begin(), words.end());
  std::strncpy(static_cast<char *>(properties), trace::otherDeviceName, identity * sizeof(int));
  for (std::size_t index = identity; index < words.size(); ++index)
    words[index] = index < memory ? ~real[index] : otherFigure(real[index]);
  std::size_t bytes = 0;
  std::memcpy(&bytes, &real[memory], sizeof bytes);
  bytes = less(bytes);
  std::memcpy(&words[memory], &bytes, sizeof bytes);
  words[major] = otherMajor(real[major]);
  words[major + 1] = otherMinor(real[major + 1]);
  for (const std::size_t count : {at.multiprocessors, at.blocksPerMultiprocessor})
    words[count] = less(real[count]);
  // The bus, device and domain follow error correction. None of these decides what a program does.
  for (const std::size_t flag : {at.errorCorrection, at.errorCorrection + 1, at.errorCorrection + 2,
                                 at.errorCorrection + 3, at.preemption})
    words[flag] = real[flag] ^ 1;
}

int otherCudaAttribute(int value, int attribute) {
  enum {
    Multiprocessors = 16,
    Ecc = 32,
    Bus = 33,
    Slot = 34,
    Domain = 50,
    Major = 75,
    Minor = 76,
    Preemption = 90,
    Blocks = 106
  };
  switch (attribute) {
  case Multiprocessors:
  case Blocks:
    return less(value);
  case Ecc:
  case Bus:
  case Slot:
  case Domain:
  case Preemption:
    return value ^ 1;
  case Major:
    return otherMajor(value);
  case Minor:
    return otherMinor(value);
  default:
    return otherFigure(value);
  }
}

template <class Number> void lessen(Number *value) {
  if (value != nullptr)
    *value = less(*value);
}

void changeText(char *text, int room, std::string_view other) { text[other.copy(text, room - 1)] = '\0'; }

/// The start of cudaFuncAttributes.
struct KernelAttributes {
  std::size_t sharedBytes, constantBytes, localBytes;
  int mostThreads, registers;
};

} // namespace

bool describesOtherDevice() {
  usage.askedAboutDevice = true;
  return otherDevice() != OtherDevice::AsItIs;
}

// clang-format off
#define DESCRIBES(arguments, ...) AFTER(arguments, if (describesOtherDevice()) { __VA_ARGS__; })
#define GIVES_PROPERTIES(places) (void *properties, int device), DESCRIBES((properties, device), changeProperties(properties, places))
HOOK_CUDA(GetDeviceProperties_v2, GIVES_PROPERTIES(ofCuda12))
HOOK_CUDA(GetDeviceProperties, GIVES_PROPERTIES(ofCuda13))
HOOK_HIP(GetDevicePropertiesR0600, GIVES_PROPERTIES(ofCuda12))

#define GIVES_ATTRIBUTE(other) (int *value, int attribute, int device), DESCRIBES((value, attribute, device), *value = (other))
HOOK_CUDA(DeviceGetAttribute, GIVES_ATTRIBUTE(otherCudaAttribute(*value, attribute)))
HOOK_CU(DeviceGetAttribute, GIVES_ATTRIBUTE(otherCudaAttribute(*value, attribute)))
HOOK_HIP(DeviceGetAttribute, GIVES_ATTRIBUTE(otherFigure(*value)))
HOOK_CU(DeviceComputeCapability, (int *major, int *minor, int device),
        DESCRIBES((major, minor, device), *major = otherMajor(*major); *minor = otherMinor(*minor)))

#define GIVES_TEXT(other) (char *text, int room, int device), DESCRIBES((text, room, device), changeText(text, room, other))
HOOK_CU(DeviceGetName, GIVES_TEXT(trace::otherDeviceName))
HOOK_HIP(DeviceGetName, GIVES_TEXT(trace::otherDeviceName))
HOOK(DeviceGetPCIBusId, GIVES_TEXT("0007:77:07.7"))
HOOK_CU(DeviceGetPCIBusId, GIVES_TEXT("0007:77:07.7"))

#define GIVES_MEMORY (size_t *free, size_t *total), DESCRIBES((free, total), lessen(free); lessen(free); lessen(total))
HOOK(MemGetInfo, GIVES_MEMORY)
HOOK_CU(MemGetInfo_v2, GIVES_MEMORY)
#define GIVES_BYTES (size_t *bytes, int which), DESCRIBES((bytes, which), lessen(bytes))
HOOK_CU(DeviceTotalMem_v2, GIVES_BYTES)
HOOK_HIP(DeviceTotalMem, GIVES_BYTES)
HOOK(DeviceGetLimit, GIVES_BYTES)

#define GIVES_VERSION (int *version), DESCRIBES((version), *version += 1010)
HOOK(DriverGetVersion, GIVES_VERSION)
HOOK(RuntimeGetVersion, GIVES_VERSION)
HOOK_CU(DriverGetVersion, GIVES_VERSION)
HOOK(DeviceGetStreamPriorityRange, (int *lowest, int *highest),
     DESCRIBES((lowest, highest), if (lowest != nullptr) ++*lowest; if (highest != nullptr) --*highest))

HOOK_CUDA(FuncGetAttributes, (KernelAttributes *attributes, const void *kernel),
          DESCRIBES((attributes, kernel), ++attributes->registers; attributes->localBytes += 8))
HOOK(OccupancyMaxActiveBlocksPerMultiprocessor, (int *blocks, const void *kernel, int threads, size_t shared),
     DESCRIBES((blocks, kernel, threads, shared), lessen(blocks)))
HOOK(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags,
     (int *blocks, const void *kernel, int threads, size_t shared, unsigned flags),
     DESCRIBES((blocks, kernel, threads, shared, flags), lessen(blocks)))
// clang-format on

} // namespace hipshift::run::tracer
