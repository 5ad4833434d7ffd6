#include "lib/project/units.h"

#include "base/text.h"
#include "lib/parse/syntax.h"
#include "lib/rules/rules.h"

namespace hipshift {
namespace {

bool holdsKernelCode(const SourceFile &source) {
  const TokenizedText &tokens = *source.tokens;
  const auto isUnconditional = [&](TokenIndex index) {
    return !isGuardedBy(tokens, index, {"__CUDACC__", "__NVCC__", "__HIPCC__", "__HIP__"});
  };
  for (const Include &include : source.includes)
    if (isOneOf(split(include.spelling, '/').front(), {"hipcub", "rocprim", "thrust"}) &&
        isUnconditional(include.token))
      return true;
  for (TokenIndex index = 0; index < tokens.size(); ++index)
    if (isOneOf(tokens[index].text, {"<<<", "threadIdx", "hipThreadIdx_x", "hipLaunchKernelGGL"}) &&
        isUnconditional(index))
      return true;
  return false;
}

} // namespace

bool isSupportHeader(const SourceFile &file) {
  return file.relative.parent_path().filename() == supportFolder &&
         fs::exists(rulesFolder() / "support" / supportFolder / file.relative.filename());
}

bool needsGpuCompiler(const Project &project, std::size_t unit) {
  const Language language = project.sources[unit].language;
  if (language != Language::Cxx)
    return language != Language::C;
  return std::ranges::any_of(project.reachableFrom(unit), [&](std::size_t source) {
    return holdsKernelCode(project.sources[source]) && !isSupportHeader(project.sources[source]);
  });
}

bool isWrittenInHip(const Project &project, std::size_t source, const RuleSet &rules) {
  bool includesHip = project.sources[source].language == Language::Hip;
  for (const std::size_t reached : project.reachableFrom(source)) {
    const SourceFile &file = project.sources[reached];
    for (const Include &include : file.includes) {
      if (include.source || isForNvidiaOnly(*file.tokens, include.token))
        continue;
      const Rule *rule = rules.header(include.spelling);
      if (rule != nullptr && !isSupportHeader(file))
        return false;
      includesHip = includesHip || include.spelling.starts_with("hip/");
    }
  }
  return includesHip;
}

bool reachesToken(const Project &project, std::size_t source,
                  std::initializer_list<std::string_view> spellings) {
  return std::ranges::any_of(project.reachableFrom(source), [&](std::size_t reached) {
    const TokenizedText &tokens = *project.sources[reached].tokens;
    return mentions(tokens, {0, tokens.size()}, spellings);
  });
}

bool usesOpenMp(const Project &project) {
  return std::ranges::any_of(project.sources, [](const SourceFile &source) {
    return std::ranges::any_of(source.includes, [&](const Include &include) {
      return include.spelling == "omp.h" && !isGuardedBy(*source.tokens, include.token, {"_OPENMP"});
    });
  });
}

Arguments userFlags(const Project &project, Language language) {
  Arguments flags = project.flags;
  const auto choosesCxxStandard = [](const std::string &flag) {
    return flag.starts_with("-std=") && contains(flag, "++");
  };
  if (language == Language::C)
    std::erase_if(flags, choosesCxxStandard);
  else if (std::ranges::none_of(flags, choosesCxxStandard))
    flags.emplace_back("-std=c++17");
  return flags;
}

} // namespace hipshift
