// cudaLaunchKernelEx -> hipshiftLaunchKernelEx, in a program that gives launches attributes. ROCm's own
// function refuses most of them.

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

struct LaunchAttributeUse {
  explicit LaunchAttributeUse(const ProjectView &view)
      : exists(std::ranges::any_of(view.project.sources, [](const project::SourceFile &source) {
          return source::mentions(*source.tokens, {0, source.tokens->size()},
                                  {"cudaLaunchAttribute", "cudaLaunchAttribute_st", "CUlaunchAttribute"});
        })) {}

  bool exists;
};

} // namespace

void launchAttributes(FileRewrite &rewrite) {
  for (const auto &[index, name] : std::map(rewrite.vendorNames()))
    if (isOneOf(name.rule->hip, {"hipLaunchKernelEx", "hipLaunchKernelExC", "hipDrvLaunchKernelEx"}) &&
        rewrite.view.survey<LaunchAttributeUse>().exists) {
      rewrite.replace(index, replaceAll(name.rule->hip, "hip", "hipshift"));
      rewrite.require("launch_attributes.h");
    }
}

} // namespace hipshift::rewrite::passes
