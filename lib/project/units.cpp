#include "lib/project/units.h"

#include "lib/rules/rules.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

namespace hipshift::project {
namespace {

using source::Language;

bool holdsKernelCode(const SourceFile &source) {
  const source::TokenizedText &tokens = *source.tokens;
  const auto isUnconditional = [&](source::TokenIndex index) {
    return !source::isGuardedBy(tokens, index, {"__CUDACC__", "__NVCC__", "__HIPCC__", "__HIP__"});
  };
  for (const Include &include : source.includes)
    if (isOneOf(split(include.spelling, '/').front(), {"hipcub", "rocprim", "thrust"}) &&
        isUnconditional(include.token))
      return true;
  for (source::TokenIndex index = 0; index < tokens.size(); ++index)
    if ((isOneOf(tokens[index].text, {"<<<", "threadIdx", "hipThreadIdx_x", "hipLaunchKernelGGL"}) ||
         (tokens[index] == "__global__" && source.language != Language::Header &&
          tokens[index].directive < 0)) &&
        isUnconditional(index))
      return true;
  return false;
}

bool needsOpenMp(const SourceFile &source) {
  return std::ranges::any_of(source.includes, [&](const Include &include) {
    return include.spelling == "omp.h" && !source::isGuardedBy(*source.tokens, include.token, {"_OPENMP"});
  });
}

struct IncludedDialects {
  bool cuda = false;
  bool hip = false;
};

IncludedDialects includedDialects(const SourceFile &file, const rules::RuleSet &rules) {
  IncludedDialects found;
  for (const Include &include : file.includes) {
    if (include.source || source::isForNvidiaOnly(*file.tokens, include.token))
      continue;
    found.cuda = found.cuda || (rules.header(include.spelling) != nullptr && !isSupportHeader(file));
    found.hip = found.hip || (include.spelling.starts_with("hip") && contains(include.spelling, "/"));
  }
  return found;
}

} // namespace

bool isSupportHeader(const SourceFile &file) {
  return file.relative.parent_path().filename() == supportFolder &&
         fs::exists(rules::rulesFolder() / "support" / supportFolder / file.relative.filename());
}

bool needsGpuCompiler(const Project &project, std::size_t unit) {
  const Language language = project.sources[unit].language;
  if (language != Language::Cxx)
    return language != Language::C;
  return std::ranges::any_of(project.reachableFrom(unit),
                             [&](std::size_t source) { return project.sources[source].holdsKernelCode; });
}

bool reachesToken(const Project &project, std::size_t source,
                  std::initializer_list<std::string_view> spellings) {
  return std::ranges::any_of(project.reachableFrom(source), [&](std::size_t reached) {
    const source::TokenizedText &tokens = *project.sources[reached].tokens;
    return source::mentions(tokens, {0, tokens.size()}, spellings);
  });
}

void classifySources(Project &project, const rules::RuleSet &rules) {
  std::vector<IncludedDialects> dialects;
  for (SourceFile &source : project.sources) {
    source.holdsKernelCode = holdsKernelCode(source) && !isSupportHeader(source);
    project.usesOpenMp = project.usesOpenMp || needsOpenMp(source);
    dialects.push_back(includedDialects(source, rules));
  }
  for (std::size_t index = 0; index < project.sources.size(); ++index) {
    const std::vector<std::size_t> reached = project.reachableFrom(index);
    const auto reaches = [&](bool IncludedDialects::*dialect) {
      return std::ranges::any_of(reached, [&](std::size_t source) { return dialects[source].*dialect; });
    };
    SourceFile &source = project.sources[index];
    source.isWrittenInHip = !reaches(&IncludedDialects::cuda) &&
                            (source.language == Language::Hip || reaches(&IncludedDialects::hip));
  }
}

Arguments userFlags(const Project &project, std::size_t source) {
  Arguments flags = project.sources[source].flags + project.flags;
  const auto choosesCxxStandard = [](const std::string &flag) {
    return flag.starts_with("-std=") && contains(flag, "++");
  };
  if (project.sources[source].language == Language::C)
    std::erase_if(flags, choosesCxxStandard);
  else if (std::ranges::none_of(flags, choosesCxxStandard))
    flags.emplace_back("-std=c++17");
  return flags;
}

} // namespace hipshift::project
