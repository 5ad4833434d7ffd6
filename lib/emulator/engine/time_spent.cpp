#include "lib/emulator/engine/time_spent.h"

#include "lib/emulator/settings.h"
#include "lib/support/text.h"
#include "lib/types/plain_name.h"
#include "lib/types/signatures.h"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <thread>

namespace hipshift::emulator {
namespace {

class TimeSpent {
public:
  TimeSpent() {
    if (std::string file = environmentVariable(protocol::progressFile); !file.empty())
      std::thread([this, file = std::move(file)] { report(file); }).detach();
  }

  void begin(const TimedLaunch &launch) {
    const std::scoped_lock lock(mutex_);
    running_.insert(&launch);
  }

  void end(const TimedLaunch &launch) {
    const std::scoped_lock lock(mutex_);
    running_.erase(&launch);
    add(launch, finished_);
  }

private:
  /// By kernel: its seconds and its launches.
  using Totals = std::map<std::string, std::pair<double, std::size_t>>;

  static void add(const TimedLaunch &launch, Totals &totals) {
    auto &[seconds, launches] = totals[std::string(launch.grid.launch.kernelName)];
    seconds += launch.seconds();
    ++launches;
  }

  [[nodiscard]] std::string describe() {
    const std::scoped_lock lock(mutex_);
    Totals totals = finished_;
    for (const TimedLaunch *launch : running_)
      add(*launch, totals);
    const auto most = std::ranges::max_element(totals, {}, &Totals::value_type::second);
    if (most == totals.end())
      return {};
    const auto &[seconds, launches] = most->second;
    std::string text = fmt::format("kernel {} has taken {:.0f} s in {} launch{}",
                                   types::plainName(types::kernelName(most->first)), seconds, launches,
                                   launches == 1 ? "" : "es");
    for (const TimedLaunch *launch : running_) {
      const double begun =
          static_cast<double>(launch->grid.nextGroup) / static_cast<double>(volume(launch->grid.launch.grid));
      if (launch->seconds() > 1 && begun > 0 && begun < 1)
        return text + fmt::format("; the launch under way is {:.0f}% done, and needs about {:.0f} s more",
                                  100 * begun, launch->seconds() * (1 / begun - 1));
    }
    return text;
  }

  [[noreturn]] void report(const std::string &file) {
    while (true) {
      std::this_thread::sleep_for(std::chrono::seconds(2));
      const std::string text = describe();
      std::ofstream(file) << text;
    }
  }

  std::mutex mutex_;
  std::set<const TimedLaunch *> running_;
  Totals finished_;
};

} // namespace

TimedLaunch::TimedLaunch(const Grid &grid) : grid(grid) { immortal<TimeSpent>().begin(*this); }

TimedLaunch::~TimedLaunch() { immortal<TimeSpent>().end(*this); }

} // namespace hipshift::emulator
