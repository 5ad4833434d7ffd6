#pragma once

#include "verify/run/folder/working_copy.h"
#include "verify/run/runner/devices.h"
#include "verify/run/runner/tracing.h"

namespace hipshift::run {

/// The files of a bundle, relative to its folder.
namespace bundle {
inline constexpr std::string_view job = "bundle.json";
inline constexpr std::string_view program = "program";
inline constexpr std::string_view runner = "run";
inline constexpr std::string_view libraries = "lib";
inline constexpr std::string_view tracer = "tracer.so";
inline constexpr std::string_view workingFolder = "work";
} // namespace bundle

/// The devices here that can run the job, or why there are none.
DeviceSurvey surveyFor(const record::Job &job);

/// A job's runs, one at a time, so that several jobs can take turns on a device. Warm-ups come first, then
/// the timed repeats, the kernel timings and the traced runs. A repeat that does not exit by itself is the
/// last.
class JobRun {
public:
  /// With `attached`, the first repeat's output is also passed on. Each run starts in a fresh copy of the
  /// plan.
  JobRun(const record::Job &job, fs::path bundleFolder, FolderPlan workingFolder, bool attached);
  /// All runs share a folder of the user's.
  JobRun(const record::Job &job, fs::path bundleFolder, fs::path workingFolder, bool attached);

  /// Runs the program once. Returns false, having run nothing, if no run is left.
  bool step();
  /// Makes the runs that are left.
  record::Record finish();

private:
  enum class Purpose { WarmUp, TracedRepeat, Repeat, KernelTiming, Trace };

  const ProcessResult &repeat(Command timed);
  void trace(const Command &command);
  [[nodiscard]] static fs::path tracer();

  record::Record record_;
  fs::path bundleFolder_;
  fs::path workingFolder_;
  std::unique_ptr<WorkingCopy> copy_;
  bool attached_;
  Listing untouchedFiles_;
  /// The next run is the last of these.
  std::vector<Purpose> left_;
};

/// The runs of a complete bundle.
JobRun openBundle(const fs::path &folder, bool attached);

record::Record runJob(const record::Job &job, const fs::path &bundleFolder, const fs::path &workingFolder,
                      bool attached);

/// Tells stderr what went wrong, if anything, and returns the exit status of `hipshift run`.
int reportOutcome(const record::Record &record);

} // namespace hipshift::run
