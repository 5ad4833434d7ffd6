// The host must read the warp width and the compute capability that device code was ported to, not the
// chip's. A program that never looks at either keeps HIP's own calls.
//   cudaGetDeviceProperties(&p, 0)  ->  hipshiftGetDeviceProperties(&p, 0)

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

struct PropertyUse {
  bool readsLevel = false;

  explicit PropertyUse(const ProjectView &view) {
    for (const project::SourceFile &source : view.project.sources)
      for (source::TokenIndex index = 0; index < source.tokens->size(); ++index)
        readsLevel = readsLevel || (isOneOf((*source.tokens)[index].text, {"warpSize", "major", "minor"}) &&
                                    source::isMemberOrQualified(*source.tokens, index));
  }
};

/// True also for an attribute that is computed.
bool mayAskForLevel(const FileRewrite &rewrite, source::TokenRange attribute) {
  const rules::Rule *rule =
      attribute.size() == 1 ? rewrite.rules.name(rewrite.tokens[attribute.first].text) : nullptr;
  return rule == nullptr || contains(rule->hip, "WarpSize") || contains(rule->hip, "ComputeCapability") ||
         rule->hip == "hipshiftAbsentFeature";
}

} // namespace

void deviceQueries(FileRewrite &rewrite) {
  const auto redirect = [&](const source::Call &call, const char *function) {
    rewrite.replace(call.name, function);
    rewrite.require("device.h");
  };
  for (const source::Call &call : rewrite.callsTo({"cudaGetDeviceProperties"}))
    if (rewrite.view.survey<PropertyUse>().readsLevel)
      redirect(call, "hipshiftGetDeviceProperties");
  for (const source::Call &call : rewrite.callsTo({"cudaDeviceGetAttribute", "cuDeviceGetAttribute"}))
    if (call.arguments.size() == 3 && mayAskForLevel(rewrite, call.arguments[1]))
      redirect(call, "hipshiftDeviceGetAttribute");
}

} // namespace hipshift::rewrite::passes
