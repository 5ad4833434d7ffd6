#pragma once

#include "verify/build/targets/target.h"
#include "verify/pipeline/configuration.h"
#include "verify/pipeline/execution.h"
#include "verify/run/runner/runner.h"
#include <functional>

namespace hipshift::pipeline {

/// A target and the machine that runs its programs. They are built here.
struct Placement {
  std::shared_ptr<const build::Target> target;
  run::Machine machine{};

  /// As the user writes it.
  [[nodiscard]] std::string name() const;
};

/// Reads TARGET or TARGET@MACHINE.
Placement parsePlacement(std::string_view specification, const std::vector<run::Machine> &machines);

/// One version of a program, and where and how it runs.
struct Version {
  const project::Project *project = nullptr;
  Placement placement;
  ExecutionOptions execution;
  /// Files and folders to put in its working folder, under their own names.
  std::vector<fs::path> inputs{};
};

/// A version that is built with the program's commands for its target, if there are any.
Version versionOf(const project::Project &project, const Placement &placement, ExecutionOptions execution,
                  const ProgramEntry &program, const std::vector<fs::path> &inputs);

/// Versions that have been built, and can be run more than once.
class BuiltVersions {
public:
  BuiltVersions(const std::vector<Version> &versions, unsigned jobs);

  /// Runs each in a copy of its folder. Versions that share a machine and a kind of device are interleaved.
  /// There is a record for each, in their order; that of a version that did not build or run says why.
  /// `adjust` changes the jobs of those that run here.
  [[nodiscard]] std::vector<record::Record> run(const std::function<void(record::Job &)> &adjust = {}) const;

private:
  struct Built {
    run::Machine machine;
    fs::path folder;
    /// Has only its job, or why there is none.
    record::Record start{};
    /// For one that runs here. The others are bundles.
    std::optional<run::FolderPlan> workingFolder{};
  };

  unsigned jobs_;
  TemporaryFolder scratch_;
  std::vector<Built> built_;
};

inline std::vector<record::Record> runVersions(const std::vector<Version> &versions, unsigned jobs) {
  return BuiltVersions(versions, jobs).run();
}

/// Builds a version into `folder`, ready to run here in a copy of its own folder.
run::JobRun prepareRun(const Version &version, const fs::path &folder, unsigned jobs, bool attached);

/// Builds a version into `folder`, with all that it needs on another machine.
void bundleVersion(const Version &version, const fs::path &folder, unsigned jobs);

} // namespace hipshift::pipeline
