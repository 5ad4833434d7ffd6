#include "lib/project/project.h"

#include "base/text.h"
#include "lib/project/digest.h"

#include <set>

namespace hipshift {

std::optional<Language> languageOf(const fs::path &file) {
  const std::string extension = file.extension().string();
  if (extension == ".cu")
    return Language::Cuda;
  if (extension == ".hip")
    return Language::Hip;
  if (extension == ".c")
    return Language::C;
  if (isOneOf(extension, {".cpp", ".cc", ".cxx", ".c++", ".C"}))
    return Language::Cxx;
  if (isOneOf(extension,
              {".h", ".hh", ".hpp", ".hxx", ".cuh", ".hu", ".inl", ".inc", ".ipp", ".tpp", ".tcc"}))
    return Language::Header;
  return std::nullopt;
}

std::optional<std::size_t> Project::sourceAt(const fs::path &canonicalPath) const {
  const auto found = sourceByPath.find(canonicalPath);
  return found != sourceByPath.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<std::size_t> Project::units() const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < sources.size(); ++index)
    if (sources[index].isUnit)
      indices.push_back(index);
  return indices;
}

std::vector<std::size_t> Project::reachableFrom(std::size_t source) const {
  std::vector<std::size_t> reached = {source};
  std::set<std::size_t> seen = {source};
  for (std::size_t next = 0; next < reached.size(); ++next)
    for (const Include &include : sources[reached[next]].includes)
      if (include.source && seen.insert(*include.source).second)
        reached.push_back(*include.source);
  return reached;
}

Arguments Project::includeFlags(std::size_t source, const fs::path &tree) const {
  Arguments search;
  const auto add = [&](const char *option, const std::vector<fs::path> &folders) {
    for (const fs::path &folder : folders) {
      // A port holds the outside headers that it needs at its root.
      if (tree.empty())
        search = search + Arguments{option, folder};
      else if (isWithin(folder, root))
        search = search + Arguments{option, (tree / folder.lexically_relative(root)).lexically_normal()};
    }
  };
  add("-I", sources[source].includeFolders);
  add("-I", {root});
  add("-I", includeFolders);
  // Neither option lets a guessed folder hide a system header.
  add("-iquote", inferredQuoteFolders);
  add("-idirafter", inferredAngleFolders);
  return search;
}

std::string Project::sourcesHash() const {
  std::set<std::string> lines;
  for (const SourceFile &source : sources)
    lines.insert(digest(source.tokens->text()) + " " + source.relative.string());
  return digest(join({lines.begin(), lines.end()}, "\n"));
}

} // namespace hipshift
