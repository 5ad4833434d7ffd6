#pragma once

#include "lib/support/process.h"

#include <optional>

namespace hipshift::run {

struct SlurmOptions {
  std::string partition{};
  /// As in --gres=gpu:2 or --gres=gpu:a100:2; "0" asks for none.
  std::string gpus = "1";
  /// Further options for sbatch, such as --account=x.
  Arguments options{};
  /// How long a job may wait before it is given up.
  int queueSeconds = 24 * 60 * 60;
};

/// Where programs run. By default, here.
struct Machine {
  std::string name{};
  /// A destination as ssh takes it.
  std::string host{};
  Arguments sshOptions{};
  /// Jobs are submitted on `host`, or else here.
  std::optional<SlurmOptions> slurm{};
  /// Environment modules to load before a program runs.
  std::vector<std::string> modules{};
  /// Where the programs are unpacked for the time of their run, if not in the usual place.
  std::string folder{};

  [[nodiscard]] bool isLocal() const { return host.empty() && !slurm; }
};

/// Every setting, so that a change can be noticed.
Arguments settingsOf(const Machine &machine);

/// The machine that follows a target's `@`: one of `known`, `ssh:DESTINATION`, `slurm` or `slurm:PARTITION`.
Machine findMachine(std::string_view name, const std::vector<Machine> &known);

} // namespace hipshift::run
