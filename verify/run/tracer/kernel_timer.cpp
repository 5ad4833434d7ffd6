#include "verify/run/tracer/kernel_timer.h"

#include <cmath>
#include <cstdlib>
#include <deque>
#include <map>
#include <mutex>

namespace hipshift::run::tracer {
namespace {

/// So many that the oldest has long finished, and waiting for it does not hold up the program.
constexpr std::size_t mostIntervals = 8192;

struct Interval {
  const Runtime *runtime;
  const std::string *signature;
  void *start;
  void *stop;
};

struct Timer {
  std::mutex mutex;
  std::deque<Interval> intervals;
  std::map<std::string, trace::Timing> totals;

  void settleOldest() {
    const auto [runtime, signature, start, stop] = intervals.front();
    intervals.pop_front();
    if (float milliseconds = 0; runtime->call("EventSynchronize", stop) &&
                                runtime->call("EventElapsedTime", &milliseconds, start, stop)) {
      trace::Timing &total = totals[*signature];
      total.signature = *signature;
      total.launches += 1;
      total.nanoseconds += std::llround(milliseconds * 1e6);
    }
    runtime->call("EventDestroy", start);
    runtime->call("EventDestroy", stop);
  }
};

} // namespace

TimedLaunch::TimedLaunch(const Call &call, Stream stream, const std::string &signature)
    : runtime_(call.runtime()), stream_(stream), signature_(signature) {
  if (call.times() && !runtime_.captures(stream) && runtime_.call("EventCreate", &start_) &&
      runtime_.call("EventCreate", &stop_))
    runtime_.call("EventRecord", start_, stream);
}

int TimedLaunch::end(int status) {
  if (status != 0 || stop_ == nullptr || !runtime_.call("EventRecord", stop_, stream_))
    return status;
  // Registered after the runtime has started, so that it runs before the runtime ends.
  [[maybe_unused]] static const int once = std::atexit([] {
    const Call own(Runtime::cuda, nullptr, nullptr);
    writeKernelTimes();
  });
  auto &timer = immortal<Timer>();
  const std::scoped_lock lock(timer.mutex);
  timer.intervals.push_back({&runtime_, &signature_, start_, stop_});
  if (timer.intervals.size() > mostIntervals)
    timer.settleOldest();
  return status;
}

void writeKernelTimes() {
  auto &timer = immortal<Timer>();
  const std::scoped_lock lock(timer.mutex);
  while (!timer.intervals.empty())
    timer.settleOldest();
  for (const auto &[signature, total] : timer.totals)
    output().add(total);
  timer.totals.clear();
}

} // namespace hipshift::run::tracer
