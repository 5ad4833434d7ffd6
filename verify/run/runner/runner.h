#pragma once

#include "verify/run/folder/working_copy.h"
#include "verify/run/runner/loader_path.h"
#include "verify/run/runner/survey.h"
#include "verify/run/runner/tracing.h"

#include <variant>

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

/// A job's runs, one at a time, so that several jobs can take turns on a device. Warm-ups come first, then
/// the timed repeats, the kernel timings and the traced runs. A repeat that does not exit by itself is the
/// last.
class JobRun {
public:
  /// The user's own folder, which all runs share, or the plan of a copy that each run finds fresh.
  using Folder = std::variant<fs::path, FolderPlan>;

  /// With `attached`, the first repeat's output is also passed on. `machineRocm` is searched after the
  /// bundle's libraries and the user's LD_LIBRARY_PATH.
  JobRun(const record::Job &job, fs::path bundleFolder, Folder workingFolder, bool attached,
         fs::path machineRocm = {});

  /// Runs the program once. Returns false, having run nothing, if no run is left.
  bool step();
  /// Makes the runs that are left.
  record::Record finish();

private:
  enum class Purpose { WarmUp, TracedRepeat, Repeat, KernelTiming, Trace };

  const ProcessResult &repeat(Command timed);
  void trace(const Command &command);
  /// Where and in which environment the program runs. It has no arguments yet.
  [[nodiscard]] Command surroundings() const;

  record::Record record_;
  fs::path bundleFolder_;
  std::unique_ptr<LoaderPath> bundleForLoader_;
  fs::path machineRocm_;
  Arguments starter_;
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
