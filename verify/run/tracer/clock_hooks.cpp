// The host's clocks. Only the program's own readings are steady: libraries need the real time for their
// timeouts.

#include "verify/run/tracer/steady_time.h"

#include <chrono>
#include <ctime>

#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

namespace hipshift::run::tracer {
namespace {

constexpr std::int64_t second = 1'000'000'000;
/// Every traced run starts on this second.
constexpr std::int64_t firstDate = 1'700'000'000;

bool isSteadyFor(const void *caller) {
  return hasSteadyTime() && !Call::isUnderWay() && preload::callerAt(caller) == preload::Caller::Program;
}

std::int64_t nanosecondsOn(clockid_t clock, bool isSteady) {
  static auto *const real = preload::hidden<int(clockid_t, std::timespec *)>("clock_gettime");
  if (isSteady)
    return static_cast<std::int64_t>(readSteadyTime()) +
           (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ? firstDate * second : 0);
  std::timespec now{};
  real(clock, &now);
  return now.tv_sec * second + now.tv_nsec;
}

std::timespec steadyTimespec(clockid_t clock) {
  const std::int64_t now = nanosecondsOn(clock, true);
  return {now / second, now % second};
}

timeval steadyTimeval(clockid_t clock) {
  const std::timespec now = steadyTimespec(clock);
  return {now.tv_sec, now.tv_nsec / 1000};
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists of parameters.

/// Defines a clock's function. The statements answer the program, and can use `real`.
#define HOOK_CLOCK(Result, name, parameters, arguments, ...)                                                 \
  Result hook_##name parameters asm(#name);                                                                  \
  Result hook_##name parameters {                                                                            \
    static auto *const real = preload::hidden<Result parameters>(#name);                                     \
    if (!isSteadyFor(__builtin_return_address(0)))                                                           \
      return real arguments;                                                                                 \
    __VA_ARGS__;                                                                                             \
  }

// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage): the libraries' names.
HOOK_CLOCK(std::time_t, time, (std::time_t *result), (result),
           const std::time_t now = firstDate + static_cast<std::time_t>(readSteadyCalendar());
           return result != nullptr ? *result = now : now)
HOOK_CLOCK(std::clock_t, clock, (), (), return nanosecondsOn(CLOCK_MONOTONIC, true) / (second / CLOCKS_PER_SEC))
HOOK_CLOCK(int, clock_gettime, (clockid_t clock, std::timespec *now), (clock, now), *now = steadyTimespec(clock); return 0)
HOOK_CLOCK(int, timespec_get, (std::timespec *now, int base), (now, base), *now = steadyTimespec(CLOCK_REALTIME); return base)
HOOK_CLOCK(int, gettimeofday, (timeval *now, void *zone), (now, zone),
           const int status = real(now, zone);
           if (now != nullptr) *now = steadyTimeval(CLOCK_REALTIME);
           return status)
HOOK_CLOCK(int, getrusage, (int who, rusage *used), (who, used),
           const int status = real(who, used);
           used->ru_utime = used->ru_stime = steadyTimeval(CLOCK_MONOTONIC);
           return status)
HOOK_CLOCK(std::clock_t, times, (tms *used), (used),
           const std::clock_t ticks = nanosecondsOn(CLOCK_MONOTONIC, true) / (second / ::sysconf(_SC_CLK_TCK));
           if (used != nullptr) *used = {ticks, ticks, 0, 0};
           return ticks)
HOOK_CLOCK(double, omp_get_wtime, (), (), return static_cast<double>(readSteadyTime()) / second)
HOOK_CLOCK(double, MPI_Wtime, (), (), return static_cast<double>(readSteadyTime()) / second)
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)
// clang-format on

} // namespace hipshift::run::tracer

// A shared C++ library would hide who is asking.
std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept {
  using namespace hipshift::run::tracer;
  return time_point(duration(nanosecondsOn(CLOCK_MONOTONIC, isSteadyFor(__builtin_return_address(0)))));
}

std::chrono::system_clock::time_point std::chrono::system_clock::now() noexcept {
  using namespace hipshift::run::tracer;
  return time_point(duration(nanosecondsOn(CLOCK_REALTIME, isSteadyFor(__builtin_return_address(0)))));
}
