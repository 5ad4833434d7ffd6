#include "verify/pipeline/trial.h"

#include "lib/port/output/writer.h"
#include "lib/project/sources.h"
#include "lib/rules/rules.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::pipeline {

Trial::Trial()
    : original_(project::scanSources(
          {.source = installedPath("share/hipshift/samples/square"), .compilerFlags = {}})) {
  const fs::path output = folder_.path() / "square";
  // From tokens alone, so that the HIP targets can be tried on a machine without CUDA.
  port::Destination(original_, output)
      .write(port::portProject(original_, rules::builtInRules(), {.parse = false}), false);
  ported_ = project::scanSources({.source = output, .compilerFlags = {}});
}

Trial::Outcome Trial::tryOn(const Placement &placement) const {
  const project::Project &sample = placement.target->dialect() == build::Dialect::Cuda ? original_ : ported_;
  const record::Record record = runVersions({{&sample,
                                              placement,
                                              {.arguments = {},
                                               .secondsAllowed = 60,
                                               .emulation = {.raceChecks = false},
                                               .trace = {.runs = 0}}}},
                                            1)
                                    .front();
  if (!record.notRun.empty())
    return {compare::Verdict::Inconclusive,
            (record.job.compiler.empty() ? "not built: " : "built, not run: ") + record.notRun};
  const ProcessResult &run = record.runs.front();
  if (!run.succeeded())
    return {compare::Verdict::Fail, fmt::format("FAILED: the kernel's program {}: {}", run.describeEnding(),
                                                printable(trim(run.out + run.err)))};
  return {compare::Verdict::Pass, "works: a kernel squared its numbers on " + record.devices.front().name};
}

} // namespace hipshift::pipeline
