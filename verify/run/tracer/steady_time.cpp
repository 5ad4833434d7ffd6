#include "verify/run/tracer/steady_time.h"

#include "lib/emulator/protocol/protocol.h"
#include "verify/run/tracer/summary.h"

#include <cmath>
#include <map>
#include <thread>
#include <utility>

namespace hipshift::run::tracer {
namespace {

using emulator::protocol::Pace;

constexpr double oneSecond = 1e9;
constexpr int notReady = 600;

Pace pace() {
  static const Pace chosen =
      preload::isProgramProcess() ? static_cast<Pace>(numberIn(emulator::protocol::pace)) : Pace::Real;
  return chosen;
}

struct Time {
  std::mutex mutex;
  double now = 0;
  std::uint64_t steps = 0;
  std::uint64_t readings = 0;
  std::optional<double> calendarStart;
  std::uint64_t calendarReadings = 0;
  std::map<const void *, double> events;
  std::map<const void *, unsigned> polls;
  bool pollsWait = true;

  /// The other pace is far slower, so that whole seconds move, and uneven, so that ratios of times do.
  void pass(double nanoseconds) {
    constexpr double slowest = 4000;
    const double share = static_cast<double>(trace::scrambled(++steps) >> 40) / (1 << 24);
    now += std::round(nanoseconds * (pace() == Pace::Changed ? slowest * (0.3 + 0.7 * share) : 1));
  }

  /// Readings lie ever further apart, so that a loop which runs for some seconds ends soon.
  void read() {
    constexpr double first = 1.25e6;
    constexpr double growth = 1.01;
    usage.readClock = true;
    pass(std::min(first * std::pow(growth, static_cast<double>(std::min<std::uint64_t>(readings++, 1000))),
                  oneSecond));
  }
};

/// A loop that does more on the host until that takes long enough would otherwise never end.
double longStretchOfThread() {
  constexpr std::time_t stretch = 30;
  thread_local std::time_t before = 0;
  std::timespec used{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return used.tv_sec - std::exchange(before, used.tv_sec) > stretch ? stretch * oneSecond : 0;
}

} // namespace

bool hasSteadyTime() { return pace() != Pace::Real; }

void passTimeFor(std::uint64_t size) {
  constexpr double overhead = 4e5;
  auto &time = immortal<Time>();
  const std::scoped_lock lock(time.mutex);
  time.pass(overhead + static_cast<double>(size));
}

std::uint64_t readSteadyTime() {
  const double stretch = longStretchOfThread();
  auto &time = immortal<Time>();
  const std::scoped_lock lock(time.mutex);
  time.now += stretch;
  time.read();
  return static_cast<std::uint64_t>(time.now);
}

std::uint64_t readSteadyCalendar() {
  constexpr std::uint64_t freeReadings = 16;
  auto &time = immortal<Time>();
  const std::scoped_lock lock(time.mutex);
  usage.readClock = true;
  if (++time.calendarReadings > freeReadings)
    time.read();
  time.calendarStart = time.calendarStart.value_or(time.now);
  return static_cast<std::uint64_t>((time.now - *time.calendarStart) / oneSecond);
}

void notePending(const void *handle) {
  auto &time = immortal<Time>();
  const std::scoped_lock lock(time.mutex);
  time.polls[handle] = pace() == Pace::Changed ? 4 : 1;
}

void forgetPending() {
  auto &time = immortal<Time>();
  const std::scoped_lock lock(time.mutex);
  time.polls.clear();
}

int pollSteadily(const void *handle, const std::function<int()> &query) {
  // The work may be waiting for the host, which is why the program only polls.
  constexpr std::chrono::seconds patience(20);
  auto &time = immortal<Time>();
  std::unique_lock lock(time.mutex);
  if (!hasSteadyTime() || !time.pollsWait) {
    lock.unlock();
    return query();
  }
  if (const auto left = time.polls.find(handle); left != time.polls.end() && left->second > 0) {
    --left->second;
    usage.readClock = true;
    return notReady;
  }
  lock.unlock();
  const auto deadline = std::chrono::steady_clock::now() + patience;
  int status = query();
  for (; status == notReady && std::chrono::steady_clock::now() < deadline; status = query())
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  lock.lock();
  time.pollsWait = status != notReady;
  return status;
}

void noteEventTime(const void *event) {
  constexpr double recording = 2.5e5;
  auto &time = immortal<Time>();
  const std::scoped_lock lock(time.mutex);
  time.pass(recording);
  time.events[event] = time.now;
}

std::optional<float> steadyMilliseconds(const void *start, const void *stop) {
  auto &time = immortal<Time>();
  const std::scoped_lock lock(time.mutex);
  if (!hasSteadyTime())
    return std::nullopt;
  usage.readClock = true;
  const double before = time.now;
  // An event that a graph recorded is not known.
  if (!time.events.contains(start) || !time.events.contains(stop))
    time.read();
  return static_cast<float>((time.now > before ? time.now - before : time.events[stop] - time.events[start]) /
                            1e6);
}

} // namespace hipshift::run::tracer
