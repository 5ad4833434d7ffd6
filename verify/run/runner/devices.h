#pragma once

#include "verify/record/record.h"

namespace hipshift::run {

struct DeviceSurvey {
  std::string driver;
  std::vector<record::Device> devices;
  /// Why there is no device; empty if there is one.
  std::string problem;
  /// They are a launcher's, and not the machine's own.
  bool simulated = false;
  /// What a program must be started through to load its runtime.
  Arguments starter{};
};

/// Asks the NVIDIA driver, which is loaded at run time, so that the runner starts without it.
DeviceSurvey surveyNvidia();

/// Reads what the amdgpu kernel driver publishes below `sysfs`; this is rocminfo's source too. Gives the GPUs
/// that this process can open in `dev` and that ROCm's variables leave visible, in HIP's order.
DeviceSurvey surveyAmd(const fs::path &sysfs = "/sys", const fs::path &dev = "/dev");

} // namespace hipshift::run
