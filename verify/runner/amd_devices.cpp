#include "base/text.h"
#include "verify/runner/devices.h"

#include <fmt/format.h>

#include <fstream>

namespace hipshift {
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

Device describeNode(const fs::path &sysfs, const fs::path &node, Properties &properties) {
  // Two decimal digits each for the minor version and the stepping: 90010 is gfx90a.
  const std::uint64_t version = properties["gfx_target_version"];
  const std::uint64_t location = properties["location_id"];
  Device device;
  device.architecture = fmt::format("gfx{}{:x}{:x}", version / 10000, version / 100 % 100, version % 100);
  device.name = firstLine(
      sysfs / fmt::format("class/drm/renderD{}/device/product_name", properties["drm_render_minor"]));
  if (device.name.empty())
    device.name = "AMD " + device.architecture;
  for (std::uint64_t bank = 0; bank < properties["mem_banks_count"]; ++bank)
    device.memoryBytes +=
        readProperties(node / fmt::format("mem_banks/{}/properties", bank))["size_in_bytes"];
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

} // namespace hipshift
