#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace hipshift::record {

/// What a GPU's driver says of its memory and its link to the host. Zero stands for "not known".
struct DeviceReadings {
  /// The rated clock, from which the peak follows.
  std::uint64_t memoryClockKHz = 0;
  /// The clock at the time of the reading; an idle GPU may lower it.
  std::uint64_t currentMemoryClockKHz = 0;
  std::uint64_t memoryBusBits = 0;
  std::uint64_t cacheBytes = 0;
  /// 1 when error correction is on.
  std::uint64_t ecc = 0;
  /// The PCIe link at the time of the reading; an idle GPU may lower its generation.
  std::uint64_t linkGeneration = 0;
  std::uint64_t linkLanes = 0;
  /// The best link that the GPU can have.
  std::uint64_t bestLinkGeneration = 0;
  std::uint64_t bestLinkLanes = 0;
};

/// The readings' keys in a record.
inline constexpr auto readingKeys =
    std::to_array<std::pair<std::string_view, std::uint64_t DeviceReadings::*>>({
        {"memory_clock_khz", &DeviceReadings::memoryClockKHz},
        {"current_memory_clock_khz", &DeviceReadings::currentMemoryClockKHz},
        {"memory_bus_bits", &DeviceReadings::memoryBusBits},
        {"cache_bytes", &DeviceReadings::cacheBytes},
        {"ecc", &DeviceReadings::ecc},
        {"link_generation", &DeviceReadings::linkGeneration},
        {"link_lanes", &DeviceReadings::linkLanes},
        {"best_link_generation", &DeviceReadings::bestLinkGeneration},
        {"best_link_lanes", &DeviceReadings::bestLinkLanes},
    });

} // namespace hipshift::record
