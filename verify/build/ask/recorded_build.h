#pragma once

#include "verify/build/ask/recorded_call.h"
#include "verify/build/ask/recorder.h"
#include "verify/build/build_site.h"

namespace hipshift::build {

/// A run of a project's own build, in a copy, in which every call of a compiler is recorded.
struct RecordedBuild {
  /// With nvcc. It builds as little as it can.
  static RecordedBuild ofOriginal(const project::Project &project, const BuildOptions &options,
                                  unsigned jobs);
  /// With ROCm as `hipshift env` gives it, and with nothing changed in any command. Unless `builds`, it
  /// builds as little as it can.
  static RecordedBuild ofPort(const project::Project &port, const BuildOptions &options, unsigned jobs,
                              const std::string &chip, bool builds);

  /// Each call with its folder, and with no path that depends on where the build ran.
  [[nodiscard]] std::set<std::string> commands() const;

  std::unique_ptr<BuildSite> site;
  std::vector<RecordedCall> calls{};
  /// How the build failed; empty if it did not.
  std::string failure{};
};

} // namespace hipshift::build
