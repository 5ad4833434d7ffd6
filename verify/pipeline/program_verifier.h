#pragma once

#include "cli/placement.h"
#include "cli/verify_command.h"
#include "verify/report/program_result.h"

namespace hipshift {

/// The repeats that `verify` makes unless it is told. On a GPU, they are what tells noise from a slowdown.
inline constexpr int repeatsOnGpu = 10;
inline constexpr int repeatsWhenEmulated = 2;

/// Ports, runs and judges one program at a time. Programs with the same sources and flags share a port.
class ProgramVerifier {
public:
  explicit ProgramVerifier(std::vector<Machine> machines) : machines_(std::move(machines)) {}

  /// The command's targets, or the best that this machine has. Throws if they are too few.
  [[nodiscard]] std::vector<Placement> placementsFor(const VerifyCommand &command) const;

  /// `command` has the program's settings applied already.
  ProgramResult verify(const VerifyCommand &command, const ProgramEntry &program);

private:
  struct MadePort {
    fs::path source;
    Status status = Status::Success;
  };

  MadePort portOf(const VerifyCommand &command, const Project &original);

  std::vector<Machine> machines_;
  TemporaryFolder scratch_;
  std::map<Arguments, MadePort> ports_;
};

} // namespace hipshift
