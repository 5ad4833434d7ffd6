#include "lib/buildfile/convert/make/passes.h"
#include "lib/buildfile/convert/toolkit_paths.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::buildfile::make {
namespace {

using source::Offset;

using Kind = Statement::Kind;

constexpr std::string_view rocmDefault = "ROCM_PATH ?= /opt/rocm";
constexpr std::string_view architectureDefault =
    "# The GPU to build for: this machine's, else gfx942.\n"
    "HIP_ARCH ?= $(firstword $(filter-out gfx000,$(shell $(ROCM_PATH)/bin/rocm_agent_enumerator "
    "2>/dev/null)) gfx942)\n";

/// Where the port has the file or include folder that a word names, if that is another place.
std::optional<fs::path> placeInPort(Word word, bool isIncludeFolder, const Original &original) {
  const std::string expanded = unquoted(original.reading.variables.expand(word.text));
  if (!isKnown(expanded) || !(contains(expanded, "..") || expanded.starts_with('/')))
    return std::nullopt;
  const fs::path path = (original.reading.folder / expanded).lexically_normal();
  if (original.tree.holds(path))
    return word.text.starts_with('/') ? std::optional(path) : std::nullopt;
  if (isIncludeFolder)
    return original.tree.tookHeadersFrom(path) ? std::optional(original.tree.root()) : std::nullopt;
  if (const auto fragment = original.broughtFragments.find(path); fragment != original.broughtFragments.end())
    return fragment->second;
  return original.tree.placeOfOutsideFile(path);
}

std::size_t toolkitReferenceLength(std::string_view text, const Roles &roles) {
  // Two dollars hand the variable to the shell.
  const std::size_t start = text.starts_with("$$") ? 1 : 0;
  if (const std::size_t end = referenceEnd(text, start); end > start)
    return roles.isToolkitFolder(text.substr(start + 2, end - start - 3)) ? end : 0;
  const std::size_t end =
      std::find_if_not(text.begin() + 1 + start, text.end(), isNameCharacter) - text.begin();
  return start == 1 && roles.isToolkitFolder(text.substr(2, end - 2)) ? end : 0;
}

/// Whoever else is given CUDA's headers will read HIP's, which ask for the platform.
void definePlatform(BuildText &file, const Statement &assignment, const Roles &roles) {
  if (roles.reachesNvcc(assignment.name.text) || contains(assignment.value.text, "__HIP_PLATFORM_"))
    return;
  for (const Word &word : shellWords(assignment.value))
    if (word.text.starts_with("-I") && word.text.ends_with("/include") &&
        (toolkitReferenceLength(word.text.substr(2), roles) > 0 || !toolkitFolders(word, "cuda").empty()))
      file.insert(word.end(), " " + std::string(platformDefinition));
}

/// $(ROCM_PATH)/$(libdir), where that chooses between lib and lib64.
void portComputedLibraryFolders(BuildText &file, const Roles &roles) {
  const std::string start = std::string(rocmFolder) + "/";
  const Word text{file.text(), 0};
  for (std::size_t index = text.text.find(start); index != std::string_view::npos;
       index = text.text.find(start, index + 1)) {
    const std::size_t begin = index + start.size();
    if (const Word folder = text.slice(begin, referenceEnd(text.text, begin) - begin);
        roles.wordsBehind(folder.text).contains("lib64"))
      file.replace(folder, "lib");
  }
  file.commit();
}

/// Several of CUDA's folders and libraries become one of ROCm's.
void dropRepeatedOptions(BuildText &file) {
  const auto isMerged = [](std::string_view word) {
    return word == "-lamdhip64" || word == architectureOption ||
           (word.starts_with('-') && contains(word, rocmFolder));
  };
  std::set<std::string_view> given;
  std::string_view variable;
  for (const Statement &statement : parse(file.text())) {
    const bool continuesList = statement.kind == Kind::Assignment && statement.operation.text == "+=" &&
                               statement.name.text == variable;
    variable = statement.kind == Kind::Assignment ? statement.name.text : "";
    if (!continuesList)
      given.clear();
    const Words words = shellWords(statement.value);
    for (const Word &word : words) {
      if (isShellOperator(word.text))
        given.clear();
      if (!isMerged(word.text) || given.insert(word.text).second)
        continue;
      const Offset line = file.lineStart(statement.name.begin);
      if (continuesList && words.size() == 1 &&
          trim(file.text().substr(word.end(), file.nextLine(word.end()) - word.end())).empty())
        file.replace(Word{file.text(), 0}.slice(line, file.nextLine(word.end()) - line), "");
      else
        file.remove(word);
    }
  }
  file.commit();
}

/// A line that has only its backslash left goes.
void dropBareBackslashes(BuildText &file) {
  const Word text{file.text(), 0};
  for (Offset start = file.nextLine(0); start < text.text.size(); start = file.nextLine(start))
    if (const Word line = text.slice(start, file.nextLine(start) - start);
        trim(line.text) == "\\" && trim(text.text.substr(0, start)).ends_with('\\'))
      file.replace(line, "");
  file.commit();
}

/// A line whose words are all gone goes too, with the backslash that led to it.
void dropEmptyContinuations(BuildText &file) {
  const Word text{file.text(), 0};
  for (Offset start = file.nextLine(0); start < text.text.size(); start = file.nextLine(start)) {
    const Word previous = text.slice(file.lineStart(start - 1), start - file.lineStart(start - 1));
    const Word line = text.slice(start, file.nextLine(start) - start);
    if (trim(previous.text).ends_with('\\') && !previous.trimmed().text.empty() && trim(line.text).empty() &&
        line.text.size() > 2)
      file.replace(text.slice(previous.trimmed().end(),
                              line.begin + line.text.find_last_not_of("\r\n") + 1 - previous.trimmed().end()),
                   "");
  }
  file.commit();
}

} // namespace

void portOutsidePaths(BuildText &file, const Original &original) {
  for (const Statement &statement : parse(file.text()))
    for (const Words &words : wordLists(statement.value))
      for (std::size_t index = 0; index < words.size(); ++index) {
        const bool isAttached = words[index].text.starts_with("-I");
        const bool isFolder = isAttached || (index > 0 && isOneOf(words[index - 1].text, {"-I", "-isystem"}));
        const Word path = words[index].slice(isAttached ? 2 : 0);
        // A variable that holds a whole path is changed where it is set.
        if (path.text.empty() || (!isFolder && referenceEnd(path.text, 0) == path.text.size()))
          continue;
        if (const std::optional<fs::path> place = placeInPort(path, isFolder, original))
          file.replace(path, place->lexically_relative(original.reading.folder));
      }
  file.commit();
}

void portToolkit(BuildText &file, const Original &original) {
  const Roles &roles = original.roles;
  const std::string text = file.text();
  for (const Statement &statement : parse(text)) {
    if (statement.kind == Kind::Assignment && roles.isToolkitFolder(statement.name.text) &&
        !statement.operation.text.empty()) {
      const Offset end = std::max(statement.operation.end(), statement.value.end());
      file.replace(Word{text, 0}.slice(statement.name.begin, end - statement.name.begin),
                   std::string(rocmDefault));
      continue;
    }
    if (statement.kind == Kind::Export || statement.name.text.ends_with("def"))
      for (const Word &name : shellWords(statement.value))
        if (roles.isToolkitFolder(name.text))
          file.replace(name, "ROCM_PATH");
    if (statement.kind == Kind::Assignment)
      definePlatform(file, statement, roles);
    if (const Words words = shellWords(statement.value);
        statement.kind != Kind::Recipe &&
        std::ranges::any_of(words, [&](Word word) { return roles.isNvcc(word); }) &&
        (contains(statement.value.text, "--version") || contains(statement.value.text, " -V") ||
         contains(statement.value.text, "--list-gpu")))
      file.report("build-asks-nvcc", statement.value.begin, "this reads what nvcc prints of itself");
    if (statement.kind != Kind::Rule)
      portToolkitPaths(file, statement.value, rocmFolder,
                       [&](std::string_view rest) { return toolkitReferenceLength(rest, roles); });
  }
  file.commit();
  portComputedLibraryFolders(file, roles);
}

void addDefaults(BuildText &file) {
  dropRepeatedOptions(file);
  dropBareBackslashes(file);
  dropEmptyContinuations(file);
  const std::string_view text = file.text();
  const std::vector<Statement> statements = parse(text);
  if (statements.empty())
    return;
  const Statement &first = statements.front();
  const Offset code =
      std::ranges::min({first.value.begin, first.name.text.empty() ? first.value.begin : first.name.begin,
                        first.targets.text.empty() ? first.value.begin : first.targets.begin});
  // Below the heading, and above the comment that belongs to the first statement.
  Offset place = file.lineStart(code);
  while (place > wholeText(text).begin && text[file.lineStart(place - 1)] == '#')
    place = file.lineStart(place - 1);

  const bool definesRocm = first.name.text == "ROCM_PATH" && first.kind == Kind::Assignment;
  const bool needsArchitecture = contains(text, "$(HIP_ARCH)") && !contains(text, "HIP_ARCH ?=");
  if (definesRocm && needsArchitecture)
    file.insert(file.nextLine(first.value.end()), architectureDefault);
  else if (!definesRocm && (needsArchitecture || contains(text, rocmFolder)))
    file.insert(place, fmt::format("{}\n{}\n", rocmDefault, needsArchitecture ? architectureDefault : ""));
  file.commit();
}

} // namespace hipshift::buildfile::make
