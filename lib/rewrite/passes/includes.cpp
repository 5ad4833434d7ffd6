// #include <cuda_runtime.h>  ->  #include <hip/hip_runtime.h>
// #include <cublas_v2.h>     ->  #include "hipshift/blas.h"
// A header that resolves to a file of the program's is never touched, whatever its name.

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>
#include <set>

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

/// Deletes the line of an #include, unless that has more on it.
bool dropLine(FileRewrite &rewrite, const project::Include &include) {
  const source::TokenizedText &tokens = rewrite.tokens;
  const source::Offset start = tokens.lineStart(tokens[include.token].offset);
  const std::size_t end = tokens.text().find('\n', start);
  const std::string_view line = std::string_view(tokens.text()).substr(start, end - start);
  if (end == std::string::npos || !trim(line).starts_with('#') ||
      !trim(line).ends_with(tokens[include.token].text))
    return false;
  rewrite.edits.push_back({start, static_cast<source::Offset>(end + 1), ""});
  return true;
}

} // namespace

void includes(FileRewrite &rewrite) {
  // Several of CUDA's headers become one. By branch, what they have become so far.
  std::set<std::pair<int, std::string_view>> made;
  for (const project::Include &include : rewrite.file.includes) {
    if (include.source) {
      const fs::path &header = rewrite.project.sources[*include.source].relative;
      if (include.needsNewPath)
        rewrite.replace(include.token, pathFrom(rewrite.file, header));
      continue;
    }
    const rules::Rule *rule = rewrite.rules.header(include.spelling);
    if (rule == nullptr || rewrite.isForNvidiaOnly(include.token))
      continue;
    const std::string_view written = rewrite.tokens[include.token].text;
    if (rule->isMapped() && rule->finding.empty() && rule->support.empty() && rule->hip != include.spelling &&
        !rule->hip.ends_with('*') && !made.emplace(rewrite.tokens[include.token].branch, rule->hip).second &&
        dropLine(rewrite, include))
      continue;
    if (!rule->isMapped())
      rewrite.report("unmapped-header", include.token, fmt::format("{} has no HIP equivalent here", written),
                     rule->advice);
    else if (fs::path(rule->hip).parent_path() == project::supportFolder)
      includeSupport(rewrite, include, rule->hip);
    else
      rewrite.replace(
          include.token,
          fmt::format("{}{}{}", written.front(),
                      rule->hip.ends_with('*') ? rules::belowIncludeFolder(include.spelling) : rule->hip,
                      written.back()));
    if (!rule->finding.empty())
      rewrite.report(rule->finding, include.token, rules::describeProblem(written, rule->finding),
                     rule->advice);
    if (!rule->support.empty())
      rewrite.require(rule->support);
  }
}

} // namespace hipshift::rewrite::passes
