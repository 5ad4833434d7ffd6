#pragma once

#include "verify/record/record.h"

namespace hipshift::run {

struct DeviceSurvey {
  std::string driver;
  std::vector<record::Device> devices;
  /// Why there is no device; empty if there is one.
  std::string problem;
};

/// Asks the NVIDIA driver, which is loaded at run time, so that the runner starts without it.
DeviceSurvey surveyNvidia();

/// Reads what the amdgpu kernel driver publishes below `sysfs`; this is rocminfo's source too.
DeviceSurvey surveyAmd(const fs::path &sysfs = "/sys");

} // namespace hipshift::run
