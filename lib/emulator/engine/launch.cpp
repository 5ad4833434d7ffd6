#include "verify/emulator/executor/launch.h"

#include "verify/emulator/device_printf.h"
#include "verify/emulator/executor/activity.h"
#include "verify/emulator/executor/grid_worker.h"
#include "verify/emulator/settings.h"
#include "verify/emulator/stop.h"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <list>
#include <thread>

namespace hipshift::emu {
namespace {

const std::chrono::steady_clock::time_point programStart = std::chrono::steady_clock::now();

void reportAtTimeLimit() {
  std::this_thread::sleep_until(programStart + std::chrono::duration<double>(settings().seconds));
  releaseDeviceOutput();
  std::fflush(stdout);
  if (const std::vector<std::string> running = describeRunningKernels(); !running.empty())
    fmt::print(
        stderr,
        "hipshift: a kernel is still running at the time limit: it hangs, or is too slow to emulate{}\n",
        running.front());
}

/// Threads that join any launch that has groups left. A launch never depends on them, so one that spins
/// cannot starve another stream's.
class Helpers {
public:
  Helpers() {
    for (unsigned helper = 1; helper < settings().threads; ++helper)
      std::thread([this] { help(); }).detach();
    if (settings().seconds > 0)
      std::thread(reportAtTimeLimit).detach();
  }

  void run(Grid &grid) {
    std::unique_lock lock(mutex_);
    const auto offer = offers_.insert(offers_.end(), {&grid});
    lock.unlock();
    if (volume(grid.launch.grid) > 1 && !grid.launch.inOrder)
      offered_.notify_all();
    workOn(grid);
    const activity::Counted onlyWaiting(activity::working, -1);
    lock.lock();
    left_.wait(lock, [&] { return offer->helpers == 0; });
    offers_.erase(offer);
  }

private:
  struct Offer {
    Grid *grid = nullptr;
    int helpers = 0;
  };

  [[noreturn]] void help() {
    std::unique_lock lock(mutex_);
    while (true) {
      const auto offer = std::ranges::find_if(offers_, [](const Offer &candidate) {
        return !candidate.grid->launch.inOrder && candidate.grid->hasGroupsLeft() &&
               candidate.grid->residentGroups < candidate.grid->launch.residentGroups;
      });
      if (offer == offers_.end()) {
        offered_.wait(lock);
        continue;
      }
      ++offer->helpers;
      lock.unlock();
      {
        const activity::Counted helping(activity::working);
        workOn(*offer->grid);
      }
      lock.lock();
      --offer->helpers;
      left_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable offered_;
  std::condition_variable left_;
  std::list<Offer> offers_;
};

Context *context() { return currentContext; }

[[noreturn]] void stop(StopKind kind, const char *message, const Context *context, std::uint32_t item,
                       const char *location) {
  const std::string report = message + describeWorkItem(*context, item, location);
  if (kind == StopKind::Fault)
    stopAtFault(report);
  stopAtUnsupported(report);
}

} // namespace

thread_local Context *currentContext = nullptr;

void runLaunch(const Launch &launch) {
  Grid grid{launch};
  // All threads leave early if the chip was full at the moment when each of them asked for a group.
  while (grid.hasGroupsLeft())
    immortal<Helpers>().run(grid);
}

std::string describeWorkItem(const Context &context, std::uint32_t item, const char *location) {
  const Dim3 thread = coordinatesOf(item, context.groupSize);
  return fmt::format("\n  in kernel {}\n  at {}\n  by thread ({}, {}, {}) of block ({}, {}, {})",
                     context.launch->kernelName, location != nullptr ? location : "an unknown line",
                     thread[0], thread[1], thread[2], context.groupId[0], context.groupId[1],
                     context.groupId[2]);
}

HostFunctions executorHostFunctions() {
  return {{"emu.current_context", addressOf(context)}, {"emu.stop", addressOf(stop)}};
}

} // namespace hipshift::emu
