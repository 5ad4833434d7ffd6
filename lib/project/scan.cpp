#include "base/error.h"
#include "base/text.h"
#include "lib/project/build_files.h"
#include "lib/project/project.h"
#include "lib/project/units.h"
#include "lib/rules/rules.h"

#include <fmt/format.h>

#include <set>

namespace hipshift {
namespace {

/// Version control's own data is not part of a port.
bool isRepositoryData(const fs::path &entry) {
  return isOneOf(entry.filename().string(), {".git", ".hg", ".svn"});
}

/// A folder of CUDA's or the system's headers, which are never the program's own.
bool isToolkitFolder(const fs::path &folder) {
  return fs::exists(folder / "crt/host_config.h") || fs::exists(folder / "hip/hip_runtime.h") ||
         isWithin(folder, "/usr/include") || isWithin(folder, "/usr/local/include");
}

bool isRegularFile(const fs::path &path) {
  std::error_code unreachable;
  return fs::is_regular_file(path, unreachable);
}

std::size_t sharedPrefixLength(const fs::path &first, const fs::path &second) {
  return std::distance(first.begin(), std::ranges::mismatch(first, second).in1);
}

void addOnce(std::vector<fs::path> &folders, const fs::path &folder) {
  if (std::ranges::find(folders, folder) == folders.end())
    folders.push_back(folder);
}

class Scanner {
public:
  Scanner(Project &project, const RuleSet &rules) : project_(project), rules_(rules) {}

  void takeFlags(const Arguments &flags) {
    for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
      if (!flag->starts_with("-I")) {
        project_.flags.push_back(*flag);
        continue;
      }
      const fs::path folder = *flag == "-I" && flag + 1 != flags.end() ? *++flag : flag->substr(2);
      if (!fs::is_directory(folder))
        throw badInput("the include folder '{}' does not exist", folder.string());
      addIncludeFolder(fs::canonical(folder));
    }
    for (const fs::path &folder : makefileIncludeFolders(project_.root))
      addIncludeFolder(folder);
  }

  void walkTree() {
    std::set<fs::path> entries;
    for (fs::recursive_directory_iterator entry(project_.root), end; entry != end; ++entry) {
      if (isRepositoryData(entry->path()))
        entry.disable_recursion_pending();
      else if (entry->is_symlink() || entry->is_regular_file() ||
               (entry->is_directory() && fs::is_empty(*entry)))
        entries.insert(entry->path());
    }
    for (const fs::path &entry : entries) {
      const fs::path relative = entry.lexically_relative(project_.root);
      filesByName_.emplace(entry.filename(), entry);
      // A link within the tree stays a link. One that leads out of it would lead to unported code.
      const bool isOwnText =
          isRegularFile(entry) && (!fs::is_symlink(entry) || !isWithin(entry, project_.root));
      if (languageOf(entry) && isOwnText)
        addSource(fs::canonical(entry), relative);
      else
        others_.insert(relative);
    }
  }

  std::optional<std::size_t> addSource(const fs::path &path, const fs::path &relative) {
    if (!examined_.insert(path).second)
      return project_.sourceAt(path);
    if (fs::file_size(path) > largestSourceBytes)
      return skip(relative, fmt::format("it is larger than {} MiB", largestSourceBytes >> 20));
    std::string text = readFile(path);
    if (contains(text, std::string_view("\0", 1)))
      return skip(relative, "it holds NUL bytes, so it is binary or UTF-16; save it as UTF-8");
    others_.erase(relative);
    taken_.insert(relative);
    SourceFile &source = project_.sources.emplace_back();
    source.path = path;
    source.relative = relative;
    source.language = languageOf(relative).value_or(Language::Header);
    source.isUnit = source.language != Language::Header;
    source.tokens = std::make_unique<TokenizedText>(std::move(text));
    return project_.sourceByPath[path] = project_.sources.size() - 1;
  }

  void followIncludes() {
    // The list grows as headers are found.
    for (std::size_t index = 0; index < project_.sources.size(); ++index) {
      const TokenizedText &tokens = *project_.sources[index].tokens;
      for (const Directive &directive : tokens.directives()) {
        const TokenIndex name = directive.operands().first;
        if (directive.operands().size() == 0 || tokens[name].kind != TokenKind::HeaderName)
          continue;
        const Include include = resolve(index, name);
        project_.sources[index].includes.push_back(include);
        if (include.source && *include.source != index)
          project_.sources[*include.source].isUnit = false;
      }
    }
    project_.otherFiles.assign(others_.begin(), others_.end());
  }

private:
  std::nullopt_t skip(const fs::path &relative, std::string reason) {
    project_.skipped.push_back({relative, std::move(reason)});
    if (!project_.isSingleFile && fs::exists(project_.root / relative))
      others_.insert(relative);
    return std::nullopt;
  }

  void addIncludeFolder(const fs::path &folder) {
    if (!isToolkitFolder(folder))
      addOnce(project_.includeFolders, folder);
  }

  Include resolve(std::size_t includer, TokenIndex name) {
    const std::string_view written = (*project_.sources[includer].tokens)[name].text;
    const bool quoted = written.starts_with('"');
    Include include{.token = name, .spelling = written.substr(1, written.size() - 2), .source = {}};
    const fs::path spelling = include.spelling;
    const fs::path beside = project_.sources[includer].path.parent_path();
    const fs::path besideInPort = project_.sources[includer].relative.parent_path();

    // Pairs of a folder that is searched and the folder that stands for it in the port.
    std::vector<std::pair<fs::path, fs::path>> search;
    if (quoted)
      search.emplace_back(beside, besideInPort);
    search.emplace_back(project_.root, "");
    for (const fs::path &folder : project_.includeFolders)
      search.emplace_back(folder,
                          isWithin(folder, project_.root) ? folder.lexically_relative(project_.root) : "");
    auto hit =
        std::ranges::find_if(search, [&](const auto &pair) { return isRegularFile(pair.first / spelling); });
    if (hit == search.end()) {
      const std::optional<fs::path> folder = inferFolder(spelling, beside);
      if (!folder)
        return include;
      addOnce(quoted ? project_.inferredQuoteFolders : project_.inferredAngleFolders, *folder);
      hit = search.emplace(search.end(), *folder, folder->lexically_relative(project_.root));
    }

    const fs::path found = fs::canonical(hit->first / spelling);
    if (spelling.is_absolute() && !isWithin(found, project_.root))
      return include;
    const fs::path expected = (hit->second / spelling).lexically_normal();
    include.source = addSource(found, placeInPort(found, expected));
    // A link within the tree is copied, so the spelling still leads through it.
    const bool followsLink = !project_.isSingleFile && *expected.begin() != ".." && expected.is_relative() &&
                             isWithin(found, project_.root) && isRegularFile(project_.root / expected) &&
                             fs::equivalent(project_.root / expected, found);
    include.needsNewPath =
        include.source && project_.sources[*include.source].relative != expected && !followsLink;
    return include;
  }

  /// A header from outside goes where its #include will find it, or failing that below external/.
  fs::path placeInPort(const fs::path &header, const fs::path &expected) const {
    if (isWithin(header, project_.root))
      return header.lexically_relative(project_.root);
    const auto isFree = [&](const fs::path &place) {
      return !taken_.contains(place) && !fs::exists(fs::symlink_status(project_.root / place));
    };
    if (*expected.begin() != ".." && isFree(expected))
      return expected;
    fs::path place = "external" / header.parent_path().filename() / header.filename();
    while (!isFree(place))
      place = "external" / place;
    return place;
  }

  /// The folder of the tree from which `spelling` names a file; of several, the one nearest the includer.
  [[nodiscard]] std::optional<fs::path> inferFolder(const fs::path &spelling,
                                                    const fs::path &includerFolder) const {
    if (rules_.header(spelling.string()) != nullptr || !spelling.has_extension())
      return std::nullopt;
    const std::string suffix = "/" + spelling.string();
    std::multimap<std::size_t, fs::path, std::greater<>> byNearness;
    for (auto [file, end] = filesByName_.equal_range(spelling.filename()); file != end; ++file)
      if (const std::string path = file->second.string(); path.ends_with(suffix) && isRegularFile(path))
        byNearness.emplace(sharedPrefixLength(path, includerFolder),
                           path.substr(0, path.size() - suffix.size()));
    if (byNearness.empty() || byNearness.count(byNearness.begin()->first) > 1)
      return std::nullopt;
    return byNearness.begin()->second;
  }

  Project &project_;
  const RuleSet &rules_;
  std::set<fs::path> examined_;
  std::multimap<fs::path, fs::path> filesByName_;
  std::set<fs::path> others_;
  std::set<fs::path> taken_;
};

} // namespace

Project Project::scan(const fs::path &fileOrFolder, const Arguments &compilerFlags, const RuleSet &rules,
                      const ScanOptions &) {
  if (!fs::exists(fileOrFolder))
    throw badInput("{}: no such file or folder", fileOrFolder.string());
  Project project;
  const fs::path start = fs::canonical(fileOrFolder);
  project.isSingleFile = !fs::is_directory(start);
  project.root = project.isSingleFile ? start.parent_path() : start;
  Scanner scanner(project, rules);
  scanner.takeFlags(compilerFlags);
  if (!project.isSingleFile)
    scanner.walkTree();
  else if (!languageOf(start) || !fs::is_regular_file(start))
    throw badInput("{} is not a CUDA, HIP, C or C++ source or header", fileOrFolder.string());
  else if (!scanner.addSource(start, start.filename()))
    throw badInput("cannot use {}: {}", fileOrFolder.string(), project.skipped.front().reason);
  scanner.followIncludes();
  classifySources(project, rules);
  if (project.sources.empty() && project.skipped.empty())
    throw badInput("{} holds no CUDA, HIP, C or C++ source", fileOrFolder.string());
  return project;
}

} // namespace hipshift
