// CUDA's headers include standard ones that HIP's do not, and programs rely on that.
//   memset(p, 0, n);  ->  #include <string.h>

#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

#include <unordered_map>

namespace hipshift::rewrite::passes {
namespace {

/// <cstring> serves for <string.h>. <cmath> keeps the names that count here in `std`.
bool isHeader(std::string_view spelling, std::string_view header) {
  return spelling == header || (header.ends_with(".h") && header != "math.h" && spelling.starts_with('c') &&
                                spelling.substr(1) == header.substr(0, header.size() - 2));
}

/// For each source, the headers that some unit of CUDA's which reaches it never includes.
struct LackingHeaders {
  std::vector<std::set<std::string_view>> bySource;
  std::unordered_multimap<std::string_view, std::string_view> headersOfName;

  explicit LackingHeaders(const ProjectView &view) : bySource(view.project.sources.size()) {
    for (const auto &[header, names] : rules::cudaFacts().impliedHeaders)
      for (const std::string &name : names)
        headersOfName.emplace(name, header);
    for (const std::size_t unit : view.project.units()) {
      if (!project::needsGpuCompiler(view.project, unit))
        continue;
      const std::vector<std::size_t> reached = view.project.reachableFrom(unit);
      for (const auto &[header, names] : rules::cudaFacts().impliedHeaders) {
        const auto includesIt = [&](std::size_t source) {
          return std::ranges::any_of(
              view.project.sources[source].includes,
              [&](const project::Include &include) { return isHeader(include.spelling, header); });
        };
        if (std::ranges::none_of(reached, includesIt))
          for (const std::size_t source : reached)
            bySource[source].insert(header);
      }
    }
  }
};

} // namespace

void impliedHeaders(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  const auto &lacking = rewrite.view.survey<LackingHeaders>();
  for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
    if (!tokens[index].isIdentifier())
      continue;
    for (auto [found, end] = lacking.headersOfName.equal_range(tokens[index].text); found != end; ++found) {
      const std::string_view header = found->second;
      const bool isStandards = header.ends_with(".h") && !source::isMemberOrQualified(tokens, index);
      if (lacking.bySource[rewrite.index].contains(header) && (isStandards || tokens[index - 2] == "std") &&
          rewrite.mayBeCompiled(index))
        rewrite.directives.insert(fmt::format("#include <{}>", header));
    }
  }
}

} // namespace hipshift::rewrite::passes
