// #include <cuda_runtime.h>  ->  #include <hip/hip_runtime.h>
// #include <cublas_v2.h>     ->  #include "hipshift/blas.h"
// A header that resolves to a file of the program's is never touched, whatever its name.

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

/// Where the library's header stood, since an #if around it may be what makes the library optional.
void includeSupport(FileRewrite &rewrite, const project::Include &include, const fs::path &header) {
  rewrite.replace(include.token, pathFrom(rewrite.file, header));
  rewrite.headersInPlace.insert(header.filename());
  if (rewrite.file.language == source::Language::C &&
      isOneOf(header.filename().string(), {"blas_lt.h", "dnn.h"}))
    rewrite.report("unmapped-header", include.token, "the ROCm header for this library is C++ only",
                   "Compile this file as C++.");
}

} // namespace

void includes(FileRewrite &rewrite) {
  for (const project::Include &include : rewrite.file.includes) {
    if (include.source) {
      const fs::path &header = rewrite.project.sources[*include.source].relative;
      if (include.needsNewPath)
        rewrite.replace(include.token, pathFrom(rewrite.file, header));
      continue;
    }
    const rules::Rule *rule = rewrite.rules.header(include.spelling);
    if (rule == nullptr || source::isForNvidiaOnly(rewrite.tokens, include.token))
      continue;
    const std::string_view written = rewrite.tokens[include.token].text;
    if (!rule->isMapped())
      rewrite.report("unmapped-header", include.token, fmt::format("{} has no HIP equivalent here", written),
                     rule->advice);
    else if (fs::path(rule->hip).parent_path() == project::supportFolder)
      includeSupport(rewrite, include, rule->hip);
    else if (!rule->hip.ends_with('*'))
      rewrite.replace(include.token, written.front() + rule->hip + written.back());
    if (!rule->finding.empty())
      rewrite.report(rule->finding, include.token, fmt::format("{} needs more than a new name", written),
                     rule->advice);
    if (!rule->support.empty())
      rewrite.require(rule->support);
  }
}

} // namespace hipshift::rewrite::passes
