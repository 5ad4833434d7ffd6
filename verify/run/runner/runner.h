#pragma once

#include "verify/run/folder/working_copy.h"
#include "verify/run/runner/loader_path.h"
#include "verify/run/runner/survey.h"
#include "verify/run/runner/tracing.h"

#include "verify/run/runner/emulation.h"
#include "verify/run/runner/written_files.h"
#include <variant>

namespace hipshift::run {

/// The files of a bundle, relative to its folder.
namespace bundle {
inline constexpr std::string_view job = "bundle.json";
inline constexpr std::string_view program = "program";
/// If it is there, a script that finishes the build in the working folder, once, on the GPU's machine.
inline constexpr std::string_view preparation = "prepare";
inline constexpr std::string_view runner = "run";
inline constexpr std::string_view libraries = "lib";
inline constexpr std::string_view tracer = "tracer.so";
inline constexpr std::string_view overlay = "overlay.so";
/// If it is there, the program's standard input.
inline constexpr std::string_view input = "input";
/// What the build has made for the program to load, until it is put in the working folder.
inline constexpr std::string_view modules = "modules";
inline constexpr std::string_view workingFolder = "work";
} // namespace bundle

/// A job's runs, one at a time, so that several jobs can take turns on a device. Warm-ups come first, then
/// the timed repeats, the kernel timings, the traced runs, the experiments and other schedules. A repeat that
/// does not exit by itself is the last.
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
  enum class Purpose {
    WarmUp,
    TracedRepeat,
    Repeat,
    KernelTiming,
    Trace,
    OtherClocks,
    OtherDevice,
    OtherSchedule
  };

  /// Runs the bundle's preparation, and says why it failed if it did.
  std::string prepare();
  /// The first traced run tells which of the later ones can show anything.
  [[nodiscard]] bool isNeeded(Purpose purpose) const;
  void run(Purpose purpose);
  EmulatedRun launch(Command command, Purpose purpose, const std::optional<Overlay> &overlay);
  /// By the names that they are compared under.
  [[nodiscard]] std::map<std::string, fs::path> writtenFiles(const Overlay &overlay) const;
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
  std::optional<trace::Summary> summary_;
  unsigned schedules_ = 0;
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
