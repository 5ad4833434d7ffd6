#include "lib/buildfile/read/compile_flags.h"
#include "lib/project/kept_tree.h"
#include "lib/project/patterns.h"
#include "lib/project/project.h"
#include "lib/project/pytorch.h"
#include "lib/project/source_text.h"
#include "lib/project/stated_flags.h"
#include "lib/project/tree.h"
#include "lib/project/units.h"
#include "lib/rules/rules.h"
#include "lib/support/error.h"
#include "lib/support/paths.h"
#include "lib/support/text.h"

#include "lib/project/levels.h"
#include <array>
#include <utility>

namespace hipshift::project {
namespace {

using buildfile::CompileFlags;
using source::Language;

/// A folder of CUDA's or ROCm's headers, or one that every compiler searches.
bool isToolkitFolder(const fs::path &folder) {
  return fs::exists(folder / "crt/host_config.h") || fs::exists(folder.parent_path() / "crt/host_config.h") ||
         fs::exists(folder / "hip/hip_runtime.h") ||
         isOneOf(folder.native(), {"/usr/include", "/usr/local/include"});
}

/// A folder of an installed library, whose headers are never the program's own.
bool isInstalled(const fs::path &folder) {
  const auto holds = [&](const char *header) { return fs::exists(folder / header); };
  return std::ranges::any_of(
             std::array{"/usr/include", "/usr/lib", "/usr/lib64", "/usr/local/include", "/usr/local/lib"},
             [&](const char *system) { return liesIn(folder, system); }) ||
         contains(folder.native(), "/site-packages/") || contains(folder.native(), "/dist-packages/") ||
         std::ranges::any_of(std::array{"Python.h", "c10", "torch/all.h"}, holds);
}

bool isRegularFile(const fs::path &path) {
  std::error_code unreachable;
  return fs::is_regular_file(path, unreachable);
}

std::size_t sharedPrefixLength(const fs::path &first, const fs::path &second) {
  return std::distance(first.begin(), std::ranges::mismatch(first, second).in1);
}

void addFolder(std::vector<fs::path> &folders, const fs::path &folder) {
  if (std::ranges::find(folders, folder) == folders.end() && !isToolkitFolder(folder))
    folders.push_back(folder);
}

class Scanner {
public:
  Scanner(Project &project, const rules::RuleSet &rules, const ScanOptions &options)
      : project_(project), rules_(rules), options_(options) {}

  void takeFlags(const Arguments &flags) {
    for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
      if (!flag->starts_with("-I")) {
        project_.flags.push_back(*flag);
        continue;
      }
      const fs::path folder = *flag == "-I" && flag + 1 != flags.end() ? *++flag : flag->substr(2);
      if (!fs::is_directory(folder))
        throw badInput("the include folder '{}' does not exist", folder.string());
      if (const fs::path real = fs::canonical(folder); isInstalled(real) && !isToolkitFolder(real))
        project_.flags.insert(project_.flags.end(), {"-isystem", real});
      else
        addFolder(project_.includeFolders, real);
    }
  }

  void walkTree() {
    Tree tree = Tree::list(project_.root);
    project_.buildProducts = std::move(tree.buildProducts);
    std::ranges::copy_if(tree.unreachable, std::back_inserter(project_.skipped),
                         [this](const SkippedFile &file) { return isChosen(file.relative); });
    for (const auto &[relative, type] : tree.entries) {
      const fs::path entry = project_.root / relative;
      others_.insert(others_.end(), relative);
      if (project_.isKept && liesIn(relative, supportFolder))
        continue;
      filesByName_.emplace(relative.filename(), entry);
      // A link within the tree stays a link. One that leads out of it would lead to unported code.
      const bool leadsOut =
          type == fs::file_type::symlink && isRegularFile(entry) && !isWithin(entry, project_.root);
      if (!isChosen(relative))
        project_.excluded.insert(relative);
      else if (source::languageOf(relative) && (type == fs::file_type::regular || leadsOut))
        addSource(leadsOut ? fs::canonical(entry) : entry, relative);
    }
  }

  std::optional<std::size_t> addSource(const fs::path &path, const fs::path &relative) {
    if (!examined_.insert(path).second)
      return project_.sourceAt(path);
    project_.excluded.erase(relative);
    auto text = readSource(path);
    if (const std::string *reason = std::get_if<std::string>(&text)) {
      project_.skipped.push_back({relative, *reason});
      return std::nullopt;
    }
    others_.erase(relative);
    taken_.insert(relative);
    SourceFile &source = project_.sources.emplace_back(std::move(std::get<SourceFile>(text)));
    source.path = path;
    source.relative = relative;
    source.language = source::languageOf(relative).value_or(Language::Header);
    source.isUnit = source.language != Language::Header;
    return project_.sourceByPath[path] = project_.sources.size() - 1;
  }

  /// Units come first, so that a header is read with the folders of a unit that includes it.
  void followIncludes() {
    std::map<fs::path, CompileFlags> database = readDatabase();
    BuildFileFlags stated(project_.root);
    if (!project_.isSingleFile && options_.included.empty())
      for (const auto &[path, flags] : stated.outsideSources())
        if (source::languageOf(path) && addSource(path, placeInPort(path, path.filename())) &&
            !options_.build)
          database.emplace(path, flags);
    if (options_.build)
      for (SourceFile &source : project_.sources)
        source.isUnit = database.contains(source.path);
    for (const bool unitsOnly : {true, false})
      for (std::size_t index = 0; index < project_.sources.size(); ++index) {
        SourceFile &source = project_.sources[index];
        if (followed_.contains(index) || (unitsOnly && !source.isUnit))
          continue;
        const auto listed = database.find(source.path);
        adoptFlags(source,
                   listed != database.end() ? listed->second : stated.of(project_.root / source.relative));
        followFrom(index);
      }
    for (SourceFile &source : project_.sources)
      if (options_.build)
        source.isUnit = database.contains(source.path);
      else if (!source.isUnit && source.language != Language::Header)
        source.isUnit = database.contains(source.path) || stated.compiles(project_.root / source.relative);
    project_.otherFiles.assign(others_.begin(), others_.end());
  }

private:
  [[nodiscard]] bool isChosen(const fs::path &relative) const {
    return (options_.included.empty() || matchesAny(options_.included, relative)) &&
           !matchesAny(options_.excluded, relative);
  }

  [[nodiscard]] std::map<fs::path, CompileFlags> readDatabase() const {
    if (options_.build)
      return options_.build->units;
    if (options_.database.empty())
      return options_.knownFlags;
    std::map<fs::path, CompileFlags> database = buildfile::readCompilationDatabase(options_.database);
    if (std::ranges::none_of(database,
                             [this](const auto &entry) { return liesIn(entry.first, project_.root); }))
      throw badInput("the compilation database {} lists no file of {}", options_.database.string(),
                     project_.root.string());
    return database;
  }

  /// Headers that a build generates or downloads are read where they are, and not ported.
  [[nodiscard]] bool isGenerated(const fs::path &folder) const {
    for (fs::path above = folder; above.has_relative_path() && !liesIn(project_.root, above);
         above = above.parent_path())
      if (fs::exists(above / "CMakeCache.txt") && !fs::exists(above / "CMakeLists.txt"))
        return true;
    return false;
  }

  [[nodiscard]] bool liesInBuildProduct(const fs::path &folder) const {
    return std::ranges::any_of(project_.buildProducts, [&](const fs::path &product) {
      return liesIn(folder, project_.root / product);
    });
  }

  void adoptFlags(SourceFile &source, const CompileFlags &given) const {
    source.flags = given.flags;
    project_.askedLevels.insert(given.levels.begin(), given.levels.end());
    if (given.isCuda)
      source.language = Language::Cuda;
    for (const std::vector<fs::path> *folders : {&given.includeFolders, &given.systemFolders})
      for (const fs::path &folder : *folders) {
        if (!isGenerated(folder) && ((folders == &given.includeFolders && !isInstalled(folder)) ||
                                     (liesIn(folder, project_.root) && !liesInBuildProduct(folder))))
          addFolder(source.includeFolders, folder);
        else if (!isToolkitFolder(folder))
          source.flags.insert(source.flags.end(), {"-isystem", folder});
      }
  }

  void followFrom(std::size_t first) {
    followed_.insert(first);
    for (std::vector<std::size_t> pending = {first}; !pending.empty();) {
      const std::size_t index = pending.back();
      pending.pop_back();
      const source::TokenizedText &tokens = *project_.sources[index].tokens;
      for (const source::Directive &directive : tokens.directives()) {
        const source::TokenIndex name = directive.operands().first;
        if (directive.operands().size() == 0 || tokens[name].kind != source::TokenKind::HeaderName)
          continue;
        const Include include = resolve(index, name);
        project_.sources[index].includes.push_back(include);
        if (!include.source || *include.source == index)
          continue;
        SourceFile &header = project_.sources[*include.source];
        // A unit that is included too keeps its own flags, and is followed in its turn.
        const bool isListed = options_.build && options_.build->units.contains(header.path);
        header.isUnit = isListed;
        if (!isListed && followed_.insert(*include.source).second) {
          header.flags = project_.sources[first].flags;
          header.includeFolders = project_.sources[first].includeFolders;
          pending.push_back(*include.source);
        }
      }
    }
  }

  /// A folder that is searched, and the folder that stands for it in the port.
  struct Lookup {
    fs::path folder;
    fs::path inPort;
    bool isInferred = false;
  };

  /// Most sources look for the same headers in the same folders.
  [[nodiscard]] bool holds(const fs::path &folder, const fs::path &spelling) const {
    const auto [known, isNew] = headersHeld_.try_emplace(folder.native() + '\0' + spelling.native());
    if (isNew)
      known->second = isRegularFile(folder / spelling);
    return known->second;
  }

  [[nodiscard]] std::optional<Lookup> lookUp(const SourceFile &includer, const fs::path &spelling,
                                             bool quoted) const {
    const fs::path beside = includer.path.parent_path();
    if (quoted && holds(beside, spelling))
      return Lookup{beside, includer.relative.parent_path()};
    for (const std::vector<fs::path> *folders :
         {&std::as_const(project_).includeFolders, &includer.includeFolders})
      for (const fs::path &folder : *folders)
        if (holds(folder, spelling))
          return Lookup{folder,
                        liesIn(folder, project_.root) ? folder.lexically_relative(project_.root) : ""};
    if (holds(project_.root, spelling))
      return Lookup{project_.root, ""};
    const std::optional<fs::path> inferred = inferFolder(spelling, beside);
    return inferred ? std::optional(Lookup{*inferred, inferred->lexically_relative(project_.root), true})
                    : std::nullopt;
  }

  Include resolve(std::size_t includer, source::TokenIndex name) {
    const std::string_view written = (*project_.sources[includer].tokens)[name].text;
    Include include{.token = name, .spelling = written.substr(1, written.size() - 2), .source = {}};
    const fs::path spelling = include.spelling;
    const std::optional<Lookup> hit = lookUp(project_.sources[includer], spelling, written.starts_with('"'));
    if (!hit)
      return include;
    if (hit->isInferred)
      include.inferredFolder = hit->folder;
    const fs::path named = hit->folder / spelling;
    const fs::path found = project_.sourceAt(named) ? named : fs::canonical(named);
    const bool isInTree = liesIn(found, project_.root);
    if ((spelling.is_absolute() && !isInTree) ||
        (project_.isKept && liesIn(found, project_.root / supportFolder)))
      return include;
    const fs::path expected = (hit->inPort / spelling).lexically_normal();
    include.source = project_.sourceAt(found);
    if (!include.source && isInTree && matchesAny(options_.excluded, found.lexically_relative(project_.root)))
      include.excludedFile = found;
    else if (!include.source)
      include.source = addSource(found, placeInPort(found, expected));
    if (!include.source || project_.sources[*include.source].relative == expected)
      return include;
    // A link within the tree is copied, so the spelling still leads through it.
    const bool followsLink = !project_.isSingleFile && *expected.begin() != ".." && expected.is_relative() &&
                             isInTree && isRegularFile(project_.root / expected) &&
                             fs::equivalent(project_.root / expected, found);
    include.needsNewPath = !followsLink;
    return include;
  }

  /// A header from outside goes where its #include will find it, or failing that below external/.
  fs::path placeInPort(const fs::path &header, const fs::path &expected) const {
    if (liesIn(header, project_.root))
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
  const rules::RuleSet &rules_;
  const ScanOptions &options_;
  std::set<fs::path> examined_;
  std::set<std::size_t> followed_;
  mutable std::map<std::string, bool> headersHeld_;
  std::multimap<fs::path, fs::path> filesByName_;
  std::set<fs::path> others_;
  std::set<fs::path> taken_;
};

} // namespace

Project Project::scan(const fs::path &fileOrFolder, const Arguments &compilerFlags,
                      const rules::RuleSet &rules, const ScanOptions &options) {
  if (!fs::exists(fileOrFolder))
    throw badInput("{}: no such file or folder", fileOrFolder.string());
  Project project;
  const fs::path start = fs::canonical(fileOrFolder);
  project.isSingleFile = !fs::is_directory(start);
  project.root = project.isSingleFile ? start.parent_path() : start;
  project.build = options.build;
  if (options.keepsCuda && project.isSingleFile)
    throw badInput("--keep-cuda takes a folder, and {} is a file", fileOrFolder.string());
  project.isKept = !project.isSingleFile && isKeptTree(project.root);
  project.keepsCuda = options.keepsCuda || project.isKept;
  Scanner scanner(project, rules, options);
  scanner.takeFlags(compilerFlags);
  if (!project.isSingleFile)
    scanner.walkTree();
  else if (!source::languageOf(start) || !fs::is_regular_file(start))
    throw badInput("{} is not a CUDA, HIP, C or C++ source or header", fileOrFolder.string());
  else if (!scanner.addSource(start, start.filename()))
    throw badInput("cannot use {}: {}", fileOrFolder.string(), project.skipped.front().reason);
  scanner.followIncludes();
  classifySources(project, rules);
  findPyTorch(project);
  project.levelTests = findLevelTests(project);
  project.level = levelsToTry(project).front();
  if (project.sources.empty() && project.skipped.empty())
    throw badInput("{} holds no CUDA, HIP, C or C++ source{}", fileOrFolder.string(),
                   project.excluded.empty() ? "" : " that --include and --exclude leave");
  return project;
}

} // namespace hipshift::project
