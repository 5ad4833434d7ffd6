// Programs seed their random inputs from time(), so every traced run starts on the same second.

#include "verify/run/tracer/call.h"

#include <ctime>

extern "C" std::time_t time(std::time_t *result) noexcept {
  using namespace hipshift;
  using namespace hipshift::run::tracer;
  constexpr std::time_t start = 1'700'000'000;
  std::timespec now{};
  std::timespec_get(&now, TIME_UTC);
  std::time_t seconds = now.tv_sec;
  if (mode() != trace::Mode::KernelTimes && !Call::isUnderWay() &&
      isProgramCode(__builtin_return_address(0))) {
    static const std::timespec first = now;
    seconds = start + now.tv_sec - first.tv_sec - (now.tv_nsec < first.tv_nsec ? 1 : 0);
  }
  if (result != nullptr)
    *result = seconds;
  return seconds;
}
