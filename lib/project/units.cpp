#include "lib/project/units.h"

#include "lib/rules/rules.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <set>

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

bool showsCuda(const SourceFile &file, const rules::RuleSet &rules) {
  const source::TokenizedText &tokens = *file.tokens;
  const auto isVendorsHeader = [&](const Include &include) {
    return !include.source && rules.header(include.spelling) != nullptr;
  };
  if (file.language == Language::Cuda || file.relative.extension() == ".cuh" ||
      std::ranges::any_of(file.includes, isVendorsHeader))
    return true;
  for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
    const std::string_view text = tokens[index].text;
    const bool isKeyword = isOneOf(text, {"<<<", "__global__", "__device__", "__constant__", "__shared__"});
    const bool mayBeApi = text.starts_with("cu") || text.starts_with("nv") || text.starts_with("nccl") ||
                          (text.starts_with("CU") && tokens[index].directive < 0);
    if ((isKeyword && !file.isWrittenInHip) ||
        (mayBeApi && tokens[index].isIdentifier() && rules.name(text) != nullptr &&
         !source::isProse(tokens, index)))
      return true;
  }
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
  bool alwaysHip = false;
};

IncludedDialects includedDialects(const SourceFile &file, const rules::RuleSet &rules) {
  IncludedDialects found;
  for (const Include &include : file.includes) {
    if (include.source || source::isForNvidiaOnly(*file.tokens, include.token))
      continue;
    found.cuda = found.cuda || (rules.header(include.spelling) != nullptr && !isSupportHeader(file));
    const bool isHip = include.spelling.starts_with("hip") && contains(include.spelling, "/");
    found.hip = found.hip || isHip;
    found.alwaysHip = found.alwaysHip || (isHip && isAlwaysIncluded(file, include));
  }
  return found;
}

/// Whether a header of HIP's is reached with no #if on the way.
bool alwaysReachesHip(const Project &project, const std::vector<IncludedDialects> &dialects,
                      std::size_t unit) {
  std::set<std::size_t> seen{unit};
  for (std::vector<std::size_t> pending{unit}; !pending.empty();) {
    const SourceFile &file = project.sources[pending.back()];
    if (dialects[pending.back()].alwaysHip)
      return true;
    pending.pop_back();
    for (const Include &include : file.includes)
      if (include.source && isAlwaysIncluded(file, include) && seen.insert(*include.source).second)
        pending.push_back(*include.source);
  }
  return false;
}

} // namespace

bool isAlwaysIncluded(const SourceFile &file, const Include &include) {
  const int branch = (*file.tokens)[include.token].branch;
  return branch < 0 || branch == source::includeGuardBranch(*file.tokens);
}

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

bool reachesCuda(const Project &project, std::size_t source) {
  return std::ranges::any_of(project.reachableFrom(source),
                             [&](std::size_t reached) { return project.sources[reached].showsCuda; });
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
    // A .cu file needs no header of CUDA's, so one of HIP's under a switch says nothing.
    source.isWrittenInHip = !reaches(&IncludedDialects::cuda) &&
                            (source.language == Language::Hip ||
                             (source.language == Language::Cuda ? alwaysReachesHip(project, dialects, index)
                                                                : reaches(&IncludedDialects::hip)));
    source.showsCuda = showsCuda(source, rules);
  }
}

Arguments userFlags(const Project &project, std::size_t source, const std::string &standard) {
  Arguments flags = project.sources[source].flags + project.flags;
  const auto choosesCxxStandard = [](const std::string &flag) {
    return flag.starts_with("-std=") && contains(flag, "++");
  };
  if (project.sources[source].language == Language::C)
    std::erase_if(flags, choosesCxxStandard);
  else if (std::ranges::none_of(flags, choosesCxxStandard))
    flags.push_back("-std=" + standard);
  return flags;
}

} // namespace hipshift::project
