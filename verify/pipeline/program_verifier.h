#pragma once

#include "verify/pipeline/listener.h"
#include "verify/pipeline/placement.h"
#include "verify/pipeline/request.h"

namespace hipshift::pipeline {

/// Ports, runs and judges one program at a time. Programs with the same sources and flags share a port.
class ProgramVerifier {
public:
  ProgramVerifier(std::vector<run::Machine> machines, Listener &listener)
      : machines_(std::move(machines)), listener_(listener) {}

  /// The request's targets, or the best that this machine has. Throws if they are too few.
  [[nodiscard]] std::vector<Placement> placementsFor(const VerifyRequest &request) const;

  /// `request` has the program's settings applied already.
  compare::ProgramResult verify(const VerifyRequest &request, const ProgramEntry &program);

private:
  struct MadePort {
    fs::path source;
    bool needsPerson = false;
    /// The compute capability that it declares, if that is known.
    std::optional<int> level{};
  };

  MadePort portOf(const VerifyRequest &request, const project::Project &original,
                  const rules::RuleSet &rules);

  std::vector<run::Machine> machines_;
  Listener &listener_;
  TemporaryFolder scratch_;
  std::map<Arguments, MadePort> ports_;
};

} // namespace hipshift::pipeline
