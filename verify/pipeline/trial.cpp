#include "verify/pipeline/trial.h"

#include "lib/port/output/writer.h"
#include "lib/project/sources.h"
#include "lib/rules/rules.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift {

Trial::Trial()
    : original_(
          scanSources({.source = installedPath("share/hipshift/samples/square"), .compilerFlags = {}})) {
  const fs::path output = folder_.path() / "square";
  // From tokens alone, so that the HIP targets can be tried on a machine without CUDA.
  Destination(original_, output).write(portProject(original_, builtInRules(), {.parse = false}), false);
  ported_ = scanSources({.source = output, .compilerFlags = {}});
}

Trial::Outcome Trial::tryOn(const Placement &placement) const {
  const Project &sample = placement.target->dialect() == Dialect::Cuda ? original_ : ported_;
  const Record record =
      runVersions({{&sample, placement, {.arguments = {}, .secondsAllowed = 60, .trace = {.runs = 0}}}}, 1)
          .front();
  if (!record.notRun.empty())
    return {Verdict::Inconclusive,
            (record.job.compiler.empty() ? "not built: " : "built, not run: ") + record.notRun};
  const ProcessResult &run = record.runs.front();
  if (!run.succeeded())
    return {Verdict::Fail, fmt::format("FAILED: the kernel's program {}: {}", run.describeEnding(),
                                       printable(trim(run.out + run.err)))};
  return {Verdict::Pass, "works: a kernel squared its numbers on " + record.devices.front().name};
}

} // namespace hipshift
