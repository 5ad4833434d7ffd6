#include "lib/port/check/spills.h"

#include "lib/support/text.h"
#include "lib/types/plain_name.h"

namespace hipshift::port {
namespace {

/// By a kernel's plain name: the registers that all its instances spill on all the checked chips.
std::map<std::string, unsigned> spillsByKernel(const Port &port) {
  std::map<std::string, unsigned> spills;
  for (const KernelFigures &kernel : port.kernels)
    spills[types::plainName(kernel.name())] += kernel.amd.spilledRegisters;
  return spills;
}

} // namespace

LaunchBounds chooseBounds(Port &port, const std::function<Port(const LaunchBounds &)> &portWith,
                          const std::function<void(Port &)> &check) {
  LaunchBounds wanted;
  for (const KernelFigures &kernel : port.kernels)
    if (const std::optional<unsigned> bound = kernel.boundAgainstSpills())
      wanted[types::plainName(kernel.name())] = *bound;
  std::map<std::string, unsigned> before = spillsByKernel(port);
  while (!wanted.empty()) {
    Port bounded = portWith(wanted);
    if (std::ranges::count(bounded.findings, "launch-bounds", &rules::Finding::id) == 0)
      break;
    check(bounded);
    if (bounded.count(rules::Severity::Error) > port.count(rules::Severity::Error))
      break;
    std::map<std::string, unsigned> after = spillsByKernel(bounded);
    if (std::erase_if(wanted, [&](const auto &bound) { return after[bound.first] >= before[bound.first]; }) ==
        0) {
      port = std::move(bounded);
      return wanted;
    }
  }
  return {};
}

bool hasAddedBounds(const Destination &tree, const Port &port) {
  const auto boundsIn = [](const std::string &text) {
    return text.size() - replaceAll(text, "__launch_bounds__", "").size();
  };
  for (std::size_t source = 0; source < port.files.size(); ++source)
    if (fs::is_regular_file(tree.pathOf(source)) &&
        boundsIn(readFile(tree.pathOf(source))) > boundsIn(port.files[source].text))
      return true;
  return false;
}

} // namespace hipshift::port
