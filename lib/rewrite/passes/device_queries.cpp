// The host must read the warp width, the compute capability and the largest grid that device code was ported
// to, not the chip's. A program that never looks at any of them keeps HIP's own calls.
//   cudaGetDeviceProperties  ->  hipshiftGetDeviceProperties

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

struct PropertyUse {
  bool readsLevel = false;

  explicit PropertyUse(const ProjectView &view) {
    for (const project::SourceFile &source : view.project.sources)
      for (source::TokenIndex index = 0; index < source.tokens->size(); ++index)
        readsLevel =
            readsLevel || (isOneOf((*source.tokens)[index].text,
                                   {"warpSize", "major", "minor", "maxGridSize", "unifiedAddressing"}) &&
                           source::isMemberOrQualified(*source.tokens, index));
  }
};

/// True also for an attribute that is computed, and for a function that is passed on.
bool mayAskForLevel(const FileRewrite &rewrite, source::TokenIndex function) {
  const std::optional<source::Call> call = rewrite.plainCallAt(function);
  const rules::Rule *rule = call && call->arguments.size() == 3 && call->arguments[1].size() == 1
                                ? rewrite.rules.name(rewrite.tokens[call->arguments[1].first].text)
                                : nullptr;
  return rule == nullptr || rule->support == "device.h" || contains(rule->hip, "WarpSize") ||
         contains(rule->hip, "ComputeCapability") || contains(rule->hip, "MaxGridDimX");
}

void portPyTorchsProperties(FileRewrite &rewrite, source::TokenIndex name) {
  const source::TokenizedText &tokens = rewrite.tokens;
  const std::optional<source::Call> call = source::callAt(tokens, name);
  const source::TokenIndex first = name - (tokens[name - 4] == "at" ? 4 : 2);
  if (!call || tokens[name - 2] != "cuda" || tokens[first - 2] == "as_ported" ||
      rewrite.isForNvidiaOnly(name) || !rewrite.view.survey<PropertyUse>().readsLevel)
    return;
  rewrite.wrap({first - (tokens[first - 1] == "::" ? 1 : 0), call->close + 1}, "hipshift::as_ported(", ")");
  rewrite.require("pytorch_device.h");
}

} // namespace

void deviceQueries(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
    const std::string_view name = tokens[index].text;
    if (rewrite.project.usesPyTorch && isOneOf(name, {"getCurrentDeviceProperties", "getDeviceProperties"}))
      portPyTorchsProperties(rewrite, index);
    const bool isProperties = name.ends_with("GetDeviceProperties");
    if (!isProperties && !name.ends_with("DeviceGetAttribute"))
      continue;
    // The HIP side of a project's own switch serves the ported kernels too.
    const bool isOurs =
        rewrite.vendorNames().contains(index) ||
        (isOneOf(name, {"hipGetDeviceProperties", "hipDeviceGetAttribute"}) && rewrite.isOnOwnHipSide(index));
    const bool isDeclared =
        source::isMacroBeingDefined(tokens, index) ||
        isOneOf(tokens[index - 1].text, {"cudaError_t", "CUresult", "CUDAAPI", "CUDARTAPI"});
    if (isOurs && !isDeclared &&
        (isProperties ? rewrite.view.survey<PropertyUse>().readsLevel : mayAskForLevel(rewrite, index))) {
      rewrite.replace(index, isProperties ? "hipshiftGetDeviceProperties" : "hipshiftDeviceGetAttribute");
      rewrite.require("device.h");
    }
  }
}

} // namespace hipshift::rewrite::passes
