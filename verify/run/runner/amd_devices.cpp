#include "lib/support/text.h"
#include "verify/run/runner/devices.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <fstream>

namespace hipshift::run {
namespace {

using Properties = std::map<std::string, std::uint64_t>;

/// Empty for a node that this process may not use.
Properties readProperties(const fs::path &file) {
  Properties properties;
  std::ifstream stream(file);
  std::string key;
  for (std::uint64_t value = 0; stream >> key >> value;)
    properties[key] = value;
  return properties;
}

std::string firstLine(const fs::path &file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return std::string(trim(line));
}

double leadingNumber(std::string_view text) { return std::strtod(std::string(text).c_str(), nullptr); }

/// From a rate such as "16.0 GT/s PCIe", which doubles with each generation from the third.
std::uint64_t linkGeneration(const fs::path &file) {
  const double rate = leadingNumber(firstLine(file));
  return std::ranges::count_if(std::array{2.5, 5.0, 8.0, 16.0, 32.0, 64.0},
                               [&](double step) { return rate >= step; });
}

/// `card` is the GPU's PCI device.
void readLinkAndClock(const fs::path &card, record::DeviceReadings &readings) {
  const auto number = [&](const char *file) {
    return static_cast<std::uint64_t>(leadingNumber(firstLine(card / file)));
  };
  readings.linkGeneration = linkGeneration(card / "current_link_speed");
  readings.linkLanes = number("current_link_width");
  readings.bestLinkGeneration = linkGeneration(card / "max_link_speed");
  readings.bestLinkLanes = number("max_link_width");
  // A line for each level, such as "3: 1300Mhz *"; the star marks the one in use.
  std::ifstream levels(card / "pp_dpm_mclk");
  for (std::string level; std::getline(levels, level);)
    if (contains(level, "*"))
      readings.currentMemoryClockKHz =
          static_cast<std::uint64_t>(1000 * leadingNumber(level.substr(level.find(':') + 1)));
}

record::Device describeNode(const fs::path &sysfs, const fs::path &node, Properties &properties) {
  // Two decimal digits each for the minor version and the stepping: 90010 is gfx90a.
  const std::uint64_t version = properties["gfx_target_version"];
  const std::uint64_t location = properties["location_id"];
  record::Device device;
  device.architecture = fmt::format("gfx{}{:x}{:x}", version / 10000, version / 100 % 100, version % 100);
  const fs::path card = sysfs / fmt::format("class/drm/renderD{}/device", properties["drm_render_minor"]);
  device.name = firstLine(card / "product_name");
  if (device.name.empty())
    device.name = "AMD " + device.architecture;
  for (std::uint64_t bank = 0; bank < properties["mem_banks_count"]; ++bank) {
    Properties memory = readProperties(node / fmt::format("mem_banks/{}/properties", bank));
    device.memoryBytes += memory["size_in_bytes"];
    device.readings.memoryBusBits = std::max(device.readings.memoryBusBits, memory["width"]);
    device.readings.memoryClockKHz = std::max(device.readings.memoryClockKHz, 1000 * memory["mem_clk_max"]);
  }
  for (std::uint64_t cache = 0; cache < properties["caches_count"]; ++cache)
    device.readings.cacheBytes =
        std::max(device.readings.cacheBytes,
                 1024 * readProperties(node / fmt::format("caches/{}/properties", cache))["size"]);
  readLinkAndClock(card, device.readings);
  device.computeUnits =
      static_cast<int>(properties["simd_count"] / std::max<std::uint64_t>(properties["simd_per_cu"], 1));
  device.warpWidth = static_cast<int>(properties["wave_front_size"]);
  device.pciAddress = fmt::format("{:04x}:{:02x}:{:02x}.{}", properties["domain"], location >> 8,
                                  location >> 3 & 0x1F, location & 7);
  return device;
}

} // namespace

DeviceSurvey surveyAmd(const fs::path &sysfs) {
  DeviceSurvey survey;
  const fs::path nodes = sysfs / "class/kfd/kfd/topology/nodes";
  for (int number = 0; fs::exists(nodes / std::to_string(number)); ++number) {
    const fs::path node = nodes / std::to_string(number);
    // CPUs are nodes too, without SIMD units.
    if (Properties properties = readProperties(node / "properties"); properties["simd_count"] > 0)
      survey.devices.push_back(describeNode(sysfs, node, properties));
  }
  if (survey.devices.empty())
    survey.problem = fs::exists(nodes) ? "no AMD GPU: the amdgpu driver lists none"
                                       : "no AMD GPU: the amdgpu driver is not loaded";
  else
    survey.driver = trim("amdgpu " + firstLine(sysfs / "module/amdgpu/version"));
  return survey;
}

} // namespace hipshift::run
