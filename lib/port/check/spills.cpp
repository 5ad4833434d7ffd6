#include "lib/port/check/spills.h"

#include "lib/support/text.h"
#include "lib/types/plain_name.h"

namespace hipshift::port {

std::map<std::string, unsigned> spillsByKernel(const Port &port) {
  std::map<std::string, unsigned> spills;
  for (const KernelFigures &kernel : port.kernels)
    spills[types::plainName(kernel.name())] += kernel.amd.spilledRegisters;
  return spills;
}

std::map<std::string, unsigned> boundsWorthTrying(const Port &port) {
  constexpr unsigned largestWithRoom = 512;
  std::map<std::string, unsigned> bounds;
  for (const KernelFigures &kernel : port.kernels)
    if (kernel.amd.spilledRegisters > 0 && kernel.blockThreads && *kernel.blockThreads <= largestWithRoom)
      bounds[types::plainName(kernel.name())] = *kernel.blockThreads;
  return bounds;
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
