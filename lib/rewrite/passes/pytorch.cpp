// On ROCm, PyTorch's warp is the wavefront. An extension's port has warps of 32 lanes, so it gets its own
// versions of what PyTorch offers for them.
//   C10_WARP_SIZE, at::cuda::warp_size()  ->  hipshift::warp_size
//   cuda_utils::BlockReduceSum            ->  hipshift::aten::BlockReduceSum

#include "lib/project/pytorch.h"
#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

using source::TokenIndex;
using source::TokenizedText;

bool isAtenWarpFunction(std::string_view name) {
  return isOneOf(name, {"ACTIVE_MASK", "WARP_SYNC", "WARP_BALLOT", "WARP_SHFL", "WARP_SHFL_UP",
                        "WARP_SHFL_DOWN", "WARP_SHFL_XOR"});
}

bool isAtenReduction(std::string_view name) {
  return isOneOf(name, {"WarpReduce", "WarpReduceSum", "WarpReduceMax", "BlockReduce", "BlockReduceSum",
                        "BlockReduceMax", "Block1D", "Block2D"});
}

struct AtenUse {
  bool includesReductions = false;
  bool opensReductions = false;
  /// Many extensions have their own copies, which are ported like the rest.
  std::set<std::string_view> ownNames;

  explicit AtenUse(const ProjectView &view) {
    for (const project::SourceFile &source : view.project.sources) {
      for (const project::Include &include : source.includes)
        includesReductions = includesReductions || (project::isPyTorchHeader(include) &&
                                                    include.spelling.ends_with("/block_reduce.cuh"));
      const TokenizedText &tokens = *source.tokens;
      for (TokenIndex index = 0; index < tokens.size() && !project::isSupportHeader(source); ++index) {
        opensReductions = opensReductions || (tokens[index] == "cuda_utils" && tokens[index + 1] == ";");
        const bool followsType = tokens[index - 1].isIdentifier() && tokens[index].directive < 0 &&
                                 !isOneOf(tokens[index - 1].text, {"return", "else", "do"});
        if (followsType || source::isMacroBeingDefined(tokens, index))
          ownNames.insert(tokens[index].text);
      }
    }
  }
};

TokenIndex startOfQualifiedName(const TokenizedText &tokens, TokenIndex name) {
  while (tokens[name - 1] == "::" && isOneOf(tokens[name - 2].text, {"at", "cuda", "native", "cuda_utils"}))
    name -= 2;
  return name - (tokens[name - 1] == "::" && !tokens[name - 2].isIdentifier() ? 1 : 0);
}

/// With CMake nothing runs PyTorch's hipify. A tree that keeps CUDA's names has forwarding headers for this.
void renameHeaders(FileRewrite &rewrite) {
  for (const project::Include &include : rewrite.file.includes) {
    if (!project::isPyTorchHeader(include) || rewrite.isForNvidiaOnly(include.token))
      continue;
    rewrite.directives.insert("#define USE_ROCM 1");
    if (const std::vector<std::string> names = project::rocmNamesOfPyTorchHeader(include.spelling);
        !names.empty())
      rewrite.replace(include.token, "<" + names.front() + ">");
  }
}

} // namespace

void pytorch(FileRewrite &rewrite) {
  if (!rewrite.project.usesPyTorch)
    return;
  if (rewrite.project.extensionScripts.empty() && !rewrite.project.keepsCuda &&
      !contains(rewrite.tokens.text(), "#define USE_ROCM"))
    renameHeaders(rewrite);
  if (const rules::Rule *rule = rewrite.rules.name("warpSize"); rule == nullptr || rule->support.empty())
    return;
  const TokenizedText &tokens = rewrite.tokens;
  const auto &use = rewrite.view.survey<AtenUse>();
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    const std::string_view name = tokens[index].text;
    if (!tokens[index].isIdentifier() || source::isProse(tokens, index) || rewrite.isForNvidiaOnly(index) ||
        source::isDefinedTest(tokens, index) || source::isMacroBeingDefined(tokens, index))
      continue;
    const bool isReduction =
        use.includesReductions && isAtenReduction(name) &&
        (tokens[index - 2] == "cuda_utils" || (use.opensReductions && !use.ownNames.contains(name) &&
                                               !source::isMemberOrQualified(tokens, index)));
    if (isOneOf(name, {"C10_WARP_SIZE", "C10_WARP_SIZE_STATIC", "C10_WARP_SIZE_LOWER_BOUND",
                       "C10_WARP_SIZE_UPPER_BOUND"})) {
      rewrite.replace(index, "HIPSHIFT_WARP_SIZE");
    } else if (name == "warp_size" && tokens[index - 2] == "cuda" && tokens[index + 2] == ")") {
      rewrite.replace({startOfQualifiedName(tokens, index), index + 3}, "HIPSHIFT_WARP_SIZE");
    } else if (isReduction || (isAtenWarpFunction(name) && !use.ownNames.contains(name) &&
                               !source::isMemberOrQualified(tokens, index))) {
      rewrite.replace({startOfQualifiedName(tokens, index), index + 1},
                      "hipshift::aten::" + std::string(name));
    } else {
      continue;
    }
    rewrite.require("pytorch.h");
  }
}

} // namespace hipshift::rewrite::passes
