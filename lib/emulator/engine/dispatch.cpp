#include "lib/emulator/engine/dispatch.h"

#include "lib/emulator/device_printf.h"
#include "lib/emulator/engine/activity.h"
#include "lib/emulator/engine/grid_worker.h"
#include "lib/emulator/engine/time_spent.h"
#include "lib/emulator/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace hipshift::emulator {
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
        return candidate.grid->launch.takesHelpers() && candidate.grid->hasGroupsLeft() &&
               candidate.grid->residentGroups < candidate.grid->launch.residentGroups;
      });
      if (offer == offers_.end()) {
        // Nobody says when a launch is no longer watched.
        if (offers_.empty() || !settings().watchesRaces())
          offered_.wait(lock);
        else
          offered_.wait_for(lock, std::chrono::milliseconds(5));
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

} // namespace

void runLaunch(const Launch &launch) {
  Grid grid{launch};
  const TimedLaunch timed(grid);
  // All threads leave early if the chip was full at the moment when each of them asked for a group.
  while (grid.hasGroupsLeft())
    immortal<Helpers>().run(grid);
}

} // namespace hipshift::emulator
