#include "lib/support/text.h"
#include "verify/run/runner/devices.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include <fcntl.h>
#include <unistd.h>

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

/// Why this process cannot use a device file, with the cure; empty if it can.
std::string obstacleTo(const fs::path &file) {
  if (const int descriptor = ::open(file.c_str(), O_RDWR | O_CLOEXEC); descriptor >= 0) {
    ::close(descriptor);
    return {};
  }
  const int cause = errno;
  return fmt::format(
      "{} cannot be opened ({}): {}", file.string(), std::strerror(cause),
      cause == EACCES
          ? "join its group, as with `sudo usermod -aG render,video $USER`, and log in again"
          : "start a container with --device=/dev/kfd --device=/dev/dri, or ask the scheduler for a GPU");
}

struct Node {
  record::Device device;
  /// "GPU-" and 16 hexadecimal digits.
  std::string uuid;
};

/// Keeps the nodes that a list of numbers and UUIDs names, in its order. ROCm stops at the first bad entry.
void keepListed(std::vector<Node> &nodes, std::string_view list) {
  std::vector<std::size_t> chosen;
  for (const std::string_view entry : split(list, ',')) {
    const std::string name = toLower(trim(entry));
    const auto isNamed = [&](std::size_t index) {
      return name == std::to_string(index) ||
             (name.size() > std::strlen("gpu-") && toLower(nodes[index].uuid).starts_with(name));
    };
    std::size_t index = 0;
    while (index < nodes.size() && !isNamed(index))
      ++index;
    if (index == nodes.size())
      break;
    if (std::ranges::count(chosen, index) == 0)
      chosen.push_back(index);
  }
  std::vector<Node> kept(chosen.size());
  std::ranges::transform(chosen, kept.begin(), [&](std::size_t index) { return nodes[index]; });
  nodes = std::move(kept);
}

/// HIP numbers what ROCr has left. Returns the variable that hides every GPU, if one does.
std::string keepVisible(std::vector<Node> &nodes) {
  const char *forHip =
      environmentVariable("HIP_VISIBLE_DEVICES").empty() ? "CUDA_VISIBLE_DEVICES" : "HIP_VISIBLE_DEVICES";
  for (const char *variable : {"ROCR_VISIBLE_DEVICES", forHip}) {
    // Only ROCr takes an empty list for one.
    const char *list = std::getenv(variable);
    if (list == nullptr || (variable == forHip && *list == '\0'))
      continue;
    keepListed(nodes, list);
    if (nodes.empty())
      return fmt::format("{}={}", variable, shellCommand({list}));
  }
  return {};
}

} // namespace

DeviceSurvey surveyAmd(const fs::path &sysfs, const fs::path &dev) {
  const auto none = [](const std::string &why) {
    return DeviceSurvey{.driver = {}, .devices = {}, .problem = "no AMD GPU" + why};
  };
  const fs::path topology = sysfs / "class/kfd/kfd/topology/nodes";
  if (!fs::exists(topology))
    return none(": the amdgpu driver is not loaded");
  std::vector<Node> nodes;
  std::string obstacle;
  for (int number = 0; fs::exists(topology / std::to_string(number)); ++number) {
    const fs::path node = topology / std::to_string(number);
    Properties properties = readProperties(node / "properties");
    // CPUs are nodes too, without SIMD units.
    if (properties["simd_count"] == 0)
      continue;
    // ROCm passes over a GPU that it cannot open, and does not count it.
    if (std::string own = obstacleTo(dev / fmt::format("dri/renderD{}", properties["drm_render_minor"]));
        own.empty())
      nodes.push_back(
          {describeNode(sysfs, node, properties), fmt::format("GPU-{:016x}", properties["unique_id"])});
    else
      obstacle = std::move(own);
  }
  if (nodes.empty() && obstacle.empty())
    return none(": the amdgpu driver lists none");
  if (const std::string shared = obstacleTo(dev / "kfd"); !shared.empty() || nodes.empty())
    return none(" can be used: " + (shared.empty() ? obstacle : shared));
  if (const std::string hiding = keepVisible(nodes); !hiding.empty())
    return none(" is visible: " + hiding + " names none of them; change or unset it");

  DeviceSurvey survey;
  survey.driver = trim("amdgpu " + firstLine(sysfs / "module/amdgpu/version"));
  for (Node &node : nodes)
    survey.devices.push_back(std::move(node.device));
  return survey;
}

} // namespace hipshift::run
