#include "lib/project/project.h"

#include "lib/formats/digest.h"
#include "lib/support/text.h"

#include <set>

namespace hipshift::project {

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
  std::set<std::pair<std::string_view, fs::path>> listed;
  const auto add = [&](const char *option, const fs::path &folder) {
    if (!listed.emplace(option, folder).second)
      return;
    // A port holds the outside headers that it needs at its root.
    if (tree.empty())
      search.insert(search.end(), {option, folder});
    else if (isWithin(folder, root))
      search.insert(search.end(), {option, (tree / folder.lexically_relative(root)).lexically_normal()});
  };
  for (const auto &folders : {includeFolders, sources[source].includeFolders, {root}})
    for (const fs::path &folder : folders)
      add("-I", folder);
  // Neither option lets a guessed folder hide a system header.
  for (const std::size_t reached : reachableFrom(source))
    for (const Include &include : sources[reached].includes)
      if (!include.inferredFolder.empty())
        add((*sources[reached].tokens)[include.token].text.starts_with('"') ? "-iquote" : "-idirafter",
            include.inferredFolder);
  return search;
}

std::string Project::sourcesHash() const {
  std::set<std::string> lines;
  for (const SourceFile &source : sources)
    lines.insert(formats::digest(source.tokens->text()) + " " + source.relative.string());
  return formats::digest(join({lines.begin(), lines.end()}, "\n"));
}

} // namespace hipshift::project
