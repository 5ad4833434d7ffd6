// CUDA keeps an error until cudaGetLastError reads it. Up to ROCm 6.4, any later call that succeeds clears
// it. So a port for 6.4 includes a header that keeps the error for every call and launch.
//   cudaGetLastError()  ->  hipshiftGetLastError()

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

bool isLastErrorCheck(std::string_view name) {
  return isOneOf(name, {"cudaGetLastError", "cudaPeekAtLastError"});
}

struct FirstCheck {
  /// Null unless some error may be lost before it.
  const project::SourceFile *file = nullptr;
  source::TokenIndex token = 0;

  explicit FirstCheck(const ProjectView &view) {
    for (std::size_t index = 0; index < view.project.sources.size(); ++index) {
      const project::SourceFile &source = view.project.sources[index];
      if (!view.facts.traits.contains("unread-errors") &&
          (view.facts.files[index].parsed || view.rules.rocm.major >= 7))
        continue;
      for (token = 0; token < source.tokens->size(); ++token)
        if (isLastErrorCheck((*source.tokens)[token].text)) {
          file = &source;
          return;
        }
    }
  }
};

bool returnsStatus(const FileRewrite &rewrite, source::TokenIndex name) {
  const auto use = rewrite.facts.names.find(rewrite.tokens[name].offset);
  return use != rewrite.facts.names.end() &&
         std::ranges::any_of(use->second.signatures, [](const std::string &signature) {
           return contains(signature, "cudaError_t (");
         });
}

} // namespace

void lastError(FileRewrite &rewrite) {
  const auto &first = rewrite.view.survey<FirstCheck>();
  if (first.file == &rewrite.file && rewrite.rules.rocm.major >= 7)
    rewrite.report("needs-rocm", first.token,
                   "an earlier error reaches this check only with ROCm 7: in 6.4 the next call clears it");
  if (first.file == nullptr || rewrite.rules.rocm.major >= 7)
    return;
  if (source::mentions(rewrite.tokens, {0, rewrite.tokens.size()}, {"<<<"}))
    rewrite.require("last_error.h");
  for (const auto &[index, name] : std::map(rewrite.vendorNames())) {
    const std::string_view spelling = rewrite.tokens[index].text;
    if (isLastErrorCheck(spelling))
      rewrite.replace(index, replaceAll(spelling, "cuda", "hipshift"));
    else if (returnsStatus(rewrite, index) && name.rule->isMapped() && name.rule->support.empty())
      rewrite.supportLines["last_error.h"].insert(
          fmt::format("#ifndef {0}\n#define {0}(...) HIPSHIFT_KEEPING_ERRORS({0}(__VA_ARGS__))\n#endif\n",
                      name.rule->hip));
    else
      continue;
    rewrite.require("last_error.h");
  }
}

} // namespace hipshift::rewrite::passes
