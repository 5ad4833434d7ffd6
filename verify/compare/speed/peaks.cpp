#include "verify/compare/speed/peaks.h"

#include <array>

namespace hipshift::compare {

std::optional<double> peakMemoryBandwidth(const record::Device &device) {
  const std::string &chip = device.architecture;
  const auto bitsPerSecond =
      static_cast<double>(device.readings.memoryClockKHz * device.readings.memoryBusBits) * 1e3;
  if (bitsPerSecond == 0 || !(chip.starts_with("sm_") || chip.starts_with("gfx9")))
    return std::nullopt;
  // From MI300 on, the driver gives half of the clock at which the memory's pins work.
  const int transfersPerClock = chip.starts_with("gfx94") || chip.starts_with("gfx95") ? 4 : 2;
  return transfersPerClock * bitsPerSecond / 8;
}

std::optional<double> pcieBandwidth(std::uint64_t generation, std::uint64_t lanes) {
  constexpr std::array bitsPerLane = {2.5e9 * 8 / 10,   5e9 * 8 / 10,     8e9 * 128 / 130,
                                      16e9 * 128 / 130, 32e9 * 128 / 130, 64e9 * 242 / 256};
  if (generation == 0 || generation > bitsPerLane.size() || lanes == 0)
    return std::nullopt;
  return bitsPerLane[generation - 1] * static_cast<double>(lanes) / 8;
}

std::optional<double> peakLinkBandwidth(const record::Device &device) {
  return pcieBandwidth(device.readings.bestLinkGeneration, device.readings.bestLinkLanes);
}

} // namespace hipshift::compare
