#pragma once

#include "verify/build/build_options.h"
#include "verify/record/record.h"

namespace hipshift::pipeline {

/// How a version of a program is built and run.
struct ExecutionOptions {
  Arguments arguments;
  int repeats = 1;
  double secondsAllowed = 300;
  record::EmulationOptions emulation{};
  /// Whether the user has said how many devices to emulate.
  bool choseDevices = false;
  int warmUps = 0;
  /// Time each kernel too, in as many runs again as there are repeats.
  bool kernelTimes = false;
  Arguments launcher{};
  record::TraceOptions trace{};
  build::BuildOptions build{};
};

} // namespace hipshift::pipeline
