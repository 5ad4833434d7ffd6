#pragma once

#include "verify/record/record.h"

#include <optional>

// Theoretical peaks in bytes a second. There is none where the readings lack a figure, as an emulator's do.
namespace hipshift::compare {

/// Counts reads and writes together. Of AMD's chips, only the gfx9 ones, which have HBM, are known.
std::optional<double> peakMemoryBandwidth(const record::Device &device);

/// Of a PCIe link in one direction, less its line coding.
std::optional<double> pcieBandwidth(std::uint64_t generation, std::uint64_t lanes);

/// Of the best PCIe link that the device can have.
std::optional<double> peakLinkBandwidth(const record::Device &device);

} // namespace hipshift::compare
