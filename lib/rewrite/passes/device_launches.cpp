// AMD GPUs launch no kernel from a kernel, and no rewrite can stand in for that.

#include "lib/rewrite/passes/passes.h"
#include "lib/source/launch_brackets.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {

void deviceLaunches(FileRewrite &rewrite) {
  std::vector<source::TokenRange> launches = source::launchesInDeviceCode(rewrite.tokens);
  std::erase_if(launches, [&](source::TokenRange launch) { return rewrite.isForNvidiaOnly(launch.first); });
  if (!launches.empty())
    rewrite.report("device-launch", launches.front().first,
                   launches.size() == 1
                       ? "device code launches a kernel here"
                       : fmt::format("device code launches kernels here and in {} of this file",
                                     counted(launches.size() - 1, "more place")));
}

} // namespace hipshift::rewrite::passes
