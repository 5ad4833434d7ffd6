#include "lib/emulator/engine/grid_worker.h"

#include "lib/emulator/engine/activity.h"
#include "lib/emulator/engine/simd_choice.h"
#include "lib/emulator/engine/workgroup.h"
#include "lib/emulator/settings.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <list>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

namespace hipshift::emulator {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::size_t stackBytes = std::size_t{256} << 10;
/// How long nothing may change, with the host waiting, before that is a hang. Another host thread may be
/// slow.
constexpr auto hangPatience = 3s;
/// A loop that polls and counts never stalls; after this long its group is taken to be waiting for a later
/// one.
constexpr auto admissionPatience = 50ms;

/// The threads' `currentContext`s, for the report at the time limit.
struct RunningContexts {
  std::mutex mutex;
  std::set<Context *const *> slots;
};

class Worker {
public:
  explicit Worker(Grid &grid) : grid_(grid), launch_(grid.launch), groups_(volume(launch_.grid)) {
    auto &running = immortal<RunningContexts>();
    const std::scoped_lock lock(running.mutex);
    currentContext = nullptr;
    running.slots.insert(&currentContext);
  }
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;
  ~Worker() {
    handInTally();
    auto &running = immortal<RunningContexts>();
    const std::scoped_lock lock(running.mutex);
    running.slots.erase(&currentContext);
  }

  void runPlainLoops() {
    constexpr std::uint64_t largestBatch = 64;
    const std::uint64_t batch = std::clamp<std::uint64_t>(groups_ / settings().threads / 8, 1, largestBatch);
    Workgroup &group = idle_.emplace_back(launch_, stack_.bytes());
    for (std::uint64_t first = 0; (first = grid_.nextGroup.fetch_add(batch)) < groups_;) {
      const std::uint64_t end = std::min(first + batch, groups_);
      const CompiledKernel *simdKernel = chooseVersion();
      const std::uint64_t start = SimdChoice::now();
      for (std::uint64_t index = first; index < end; ++index) {
        group.start(index, simdKernel);
        group.run();
      }
      account(group, end - first, start);
    }
  }

  /// Holds one group at a time, and more only while those that it has wait for others.
  void runSteps() {
    while (!resident_.empty() || admit(1)) {
      if (runRound())
        stalled_.reset();
      else
        handleStall();
      if (resident_.empty())
        lastAdmission_.reset();
      else if (!lastAdmission_)
        lastAdmission_ = Clock::now();
      else if (Clock::now() - *lastAdmission_ > admissionPatience)
        admitMore();
    }
  }

private:
  /// Short groups are accounted for together, since that costs as much as running a few of their wavefronts.
  void account(const Workgroup &group, std::uint64_t groups, std::uint64_t start) {
    constexpr std::uint64_t ticksWorthAccounting = 100'000;
    if (group.context().simdKernel != tally_.version)
      handInTally();
    tally_ = {group.context().simdKernel, tally_.groups + groups, tally_.ticks + SimdChoice::now() - start};
    if (tally_.ticks > ticksWorthAccounting)
      handInTally();
  }

  void handInTally() {
    if (const Tally done = std::exchange(tally_, {}); done.groups > 0)
      launch_.simdChoice->account(done.version, done.groups * volume(launch_.groupSize), done.ticks);
  }

  const CompiledKernel *chooseVersion() {
    return tally_.groups > 0 && tally_.version != nullptr && !raceWasSeen ? tally_.version
                                                                          : launch_.simdChoice->choose();
  }

  /// Says whether any group got somewhere.
  bool runRound() {
    bool progressed = false;
    for (auto next = resident_.begin(); next != resident_.end();) {
      const auto group = next++;
      const std::uint64_t start = SimdChoice::now();
      const Workgroup::Outcome outcome = group->run();
      account(*group, 1, start);
      progressed = progressed || outcome != Workgroup::Outcome::Stalled;
      if (outcome == Workgroup::Outcome::Finished) {
        idle_.splice(idle_.end(), resident_, group);
        --grid_.residentGroups;
        lastAdmission_.reset();
      }
    }
    return progressed;
  }

  bool admit(std::size_t count) {
    std::size_t admitted = 0;
    for (; admitted < count; ++admitted) {
      const std::uint64_t index =
          grid_.residentGroups++ < launch_.residentGroups ? grid_.nextGroup++ : groups_;
      if (index >= groups_) {
        --grid_.residentGroups;
        break;
      }
      if (idle_.empty())
        idle_.emplace_back(launch_, stack_.bytes());
      resident_.splice(resident_.end(), idle_, idle_.begin());
      resident_.back().start(index, chooseVersion());
    }
    return admitted > 0;
  }

  bool admitMore() {
    lastAdmission_.reset();
    return admit((resident_.size() + 1) / 2);
  }

  void handleStall() {
    const Clock::time_point now = Clock::now();
    if (!stalled_) {
      stalled_.emplace(activity::working, -1);
      stalledSince_ = hopelessSince_ = now;
    }
    const bool othersWork = activity::working > 0;
    if (!othersWork && admitMore()) {
      stalled_.reset();
      return;
    }
    if (othersWork || activity::hostWaiting == 0)
      hopelessSince_ = now;
    // A thread that knows only followers of the cause leaves time for the one that knows the cause.
    if (now - hopelessSince_ > hangPatience)
      reportHang(now - hopelessSince_ > hangPatience + 500ms);
    if (now - stalledSince_ > 5ms)
      std::this_thread::sleep_for(200us);
    else
      std::this_thread::yield();
  }

  void reportHang(bool evenWithoutCause) const {
    Stall stall;
    for (const Workgroup &group : resident_)
      stall.keepCause(group.stall());
    if (grid_.hasGroupsLeft() && !stall.holdsUpOwnLanes)
      stall.description +=
          fmt::format("\n  The chip holds {} of the grid's {} blocks at once; the rest have not started.",
                      launch_.residentGroups, groups_);
    if (stall.holdsUpOwnLanes || evenWithoutCause)
      stopAtFault("hang: a loop waits for a write that nothing is left to make" + stall.description);
  }

  struct Tally {
    const CompiledKernel *version = nullptr;
    std::uint64_t groups = 0;
    std::uint64_t ticks = 0;
  };

  Tally tally_;
  Grid &grid_;
  const Launch &launch_;
  const std::uint64_t groups_;
  LowMemory stack_{stackBytes};
  std::list<Workgroup> resident_;
  std::list<Workgroup> idle_;
  std::optional<activity::Counted> stalled_;
  std::optional<Clock::time_point> lastAdmission_;
  Clock::time_point stalledSince_;
  Clock::time_point hopelessSince_;
};

} // namespace

void workOn(Grid &grid) {
  Worker worker(grid);
  if (grid.launch.kernel->step != nullptr)
    worker.runSteps();
  else
    worker.runPlainLoops();
}

std::vector<std::string> describeRunningKernels() {
  auto &running = immortal<RunningContexts>();
  const std::scoped_lock lock(running.mutex);
  std::vector<std::string> descriptions;
  // The threads go on meanwhile. Their workgroups stay allocated, and a stale line or thread does no harm.
  for (Context *const *slot : running.slots)
    if (const Context *context = *slot)
      descriptions.push_back(describeWorkItem(*context, context->item, context->location));
  return descriptions;
}

} // namespace hipshift::emulator
