#pragma once

#include "verify/run/tracer/call.h"

namespace hipshift::run::tracer {

/// Puts a pair of events round the launch that is made while it lives, if kernels are being timed.
class TimedLaunch {
public:
  /// `signature` lasts as long as the process.
  TimedLaunch(const Call &call, Stream stream, const std::string &signature);
  TimedLaunch(const TimedLaunch &) = delete;
  TimedLaunch &operator=(const TimedLaunch &) = delete;
  ~TimedLaunch() = default;

  /// Returns the launch's status.
  int end(int status);

private:
  const Runtime &runtime_;
  Stream stream_;
  const std::string &signature_;
  void *start_ = nullptr;
  void *stop_ = nullptr;
};

/// Waits for the timed launches and adds their times to the trace.
void writeKernelTimes();

} // namespace hipshift::run::tracer
