// The host must read the warp width and the compute capability that device code was ported to, not the
// chip's. A program that never looks at either keeps HIP's own calls.
//   cudaGetDeviceProperties(&p, 0)  ->  hipshiftGetDeviceProperties(&p, 0)

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::passes {
namespace {

struct PropertyUse {
  bool readsLevel = false;

  explicit PropertyUse(const ProjectView &view) {
    for (const SourceFile &source : view.project.sources)
      for (TokenIndex index = 0; index < source.tokens->size(); ++index)
        readsLevel = readsLevel || (isOneOf((*source.tokens)[index].text, {"warpSize", "major", "minor"}) &&
                                    isMemberOrQualified(*source.tokens, index));
  }
};

/// True also for an attribute that is computed.
bool mayAskForLevel(const FileRewrite &rewrite, TokenRange attribute) {
  const Rule *rule =
      attribute.size() == 1 ? rewrite.rules.name(rewrite.tokens[attribute.first].text) : nullptr;
  return rule == nullptr || contains(rule->hip, "WarpSize") || contains(rule->hip, "ComputeCapability");
}

} // namespace

void deviceQueries(FileRewrite &rewrite) {
  const auto redirect = [&](const Call &call, const char *function) {
    rewrite.replace(call.name, function);
    rewrite.require("device.h");
  };
  for (const Call &call : rewrite.callsTo({"cudaGetDeviceProperties"}))
    if (rewrite.view.survey<PropertyUse>().readsLevel)
      redirect(call, "hipshiftGetDeviceProperties");
  for (const Call &call : rewrite.callsTo({"cudaDeviceGetAttribute", "cuDeviceGetAttribute"}))
    if (call.arguments.size() == 3 && mayAskForLevel(rewrite, call.arguments[1]))
      redirect(call, "hipshiftDeviceGetAttribute");
}

} // namespace hipshift::passes
