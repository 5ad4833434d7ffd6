#include "lib/buildfile/convert/toolkit_paths.h"

#include "lib/rules/build_rules.h"
#include "lib/support/text.h"
#include <cctype>

namespace hipshift::buildfile {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::string_view pathEnds = " \t\r\n\\\"'`,;:=()<>{}$|";

/// The length of the path of a toolkit's folder at `index`, or 0.
std::size_t toolkitFolderLength(std::string_view text, std::size_t index, std::string_view toolkit) {
  const std::string_view before = text.substr(0, index);
  const bool startsPath = index == 0 || contains(" \t\n\"'=,;:(", before.substr(index - 1)) ||
                          before.ends_with("-I") || before.ends_with("-L") || before.ends_with("-isystem");
  if (text[index] != '/' || !startsPath || before.ends_with("https:") || before.ends_with("http:"))
    return 0;
  const std::string_view path = text.substr(index, text.find_first_of(pathEnds, index) - index);
  if (toolkit == "cuda" && path.ends_with("/bin/nvcc"))
    return path.size() - std::string_view("/bin/nvcc").size();
  const std::size_t name = path.find("/" + std::string(toolkit));
  if (name == none || !(path.starts_with("/usr/") || path.starts_with("/opt/")) ||
      contains(path.substr(0, name), "include"))
    return 0;
  std::size_t end = std::min(path.find_first_not_of("-.0123456789", name + 1 + toolkit.size()), path.size());
  if (end < path.size() && path[end] != '/')
    return 0;
  // The version may be a folder of its own, or a variable.
  if (const std::size_t version = std::min(path.find_first_not_of(".0123456789", end + 1), path.size());
      version > end + 1)
    end = version;
  return path[end - 1] == '-' && index + end < text.size() ? referenceEnd(text, index + end) - index : end;
}

bool startsWithFolder(std::string_view text, std::string_view folder) {
  return text.starts_with(folder) && (text.size() == folder.size() || !isNameCharacter(text[folder.size()]));
}

/// How much of the path after the toolkit's folder differs in ROCm, and what it is there.
std::pair<std::size_t, std::string_view> subfolder(std::string_view rest) {
  std::size_t length = rest.starts_with("//") ? 1 : 0;
  if (const std::size_t end =
          rest.find_first_of("/ \t\r\n\",", length + std::string_view("/targets/").size());
      rest.substr(length).starts_with("/targets/") && end != none && rest[end] == '/')
    length = end;
  for (const std::string_view folder : {"/lib64/stubs", "/lib/stubs", "/lib/x64", "/lib64"})
    if (startsWithFolder(rest.substr(length), folder))
      return {length + folder.size(), "/lib"};
  return {length, ""};
}

/// Whether the text ends with a word of a sentence, and not with one that takes a program.
bool endsInProse(std::string_view text) {
  if (!text.ends_with(' '))
    return false;
  text.remove_suffix(1);
  const std::string_view word = text.substr(text.find_last_of(" \t\n(\"'`@") + 1);
  return !word.empty() &&
         std::ranges::all_of(word, [](unsigned char letter) { return std::isalpha(letter) != 0; }) &&
         !isOneOf(word, {"ccache", "do", "else", "env", "exec", "if", "sccache", "shell", "then", "time",
                         "type", "which", "whereis"});
}

bool isNvccAt(std::string_view text, std::size_t index) {
  const std::string_view before = text.substr(0, index);
  return text.substr(index).starts_with("nvcc") && !endsInProse(before) &&
         (index == 0 || contains(" \t\n\"'`=,/@;", before.substr(index - 1))) &&
         contains(" \t\r\n\"'`,);\\", text.substr(index + 4, 1));
}

/// The length of a name such as libcudart.so.12 at `index` and ROCm's name for it, or a length of 0.
std::pair<std::size_t, std::string> libraryFile(std::string_view text, std::size_t index) {
  if (!text.substr(index).starts_with("lib") || (index > 0 && isNameCharacter(text[index - 1])))
    return {};
  const std::size_t dot = text.substr(0, index + 32).find('.', index);
  const rules::GpuLibrary *library =
      dot == none ? nullptr : rules::buildRules().library(text.substr(index + 3, dot - index - 3));
  if (library == nullptr || library->hip.empty() ||
      !(startsWithFolder(text.substr(dot), ".so") || startsWithFolder(text.substr(dot), ".a")))
    return {};
  return {std::min(text.find_first_not_of(".aso0123456789", dot), text.size()) - index,
          "lib" + library->hip + ".so"};
}

} // namespace

Words toolkitFolders(Word range, std::string_view toolkit) {
  Words folders;
  for (std::size_t index = 0; index < range.text.size(); ++index)
    if (const std::size_t length = toolkitFolderLength(range.text, index, toolkit); length > 0) {
      folders.push_back(range.slice(index, length));
      index += length - 1;
    }
  return folders;
}

void portToolkitPaths(BuildText &file, Word range, std::string_view rocm, const ToolkitReference &reference) {
  const std::string_view text = range.text;
  for (std::size_t index = 0; index < text.size(); ++index) {
    std::pair<std::size_t, std::string> edit = libraryFile(text, index);
    if (const std::size_t root =
            text[index] == '$' ? reference(text.substr(index)) : toolkitFolderLength(text, index, "cuda");
        root > 0) {
      const auto [length, inRocm] = subfolder(text.substr(index + root));
      edit = {root + length, std::string(rocm).append(inRocm)};
    } else if (isNvccAt(text, index)) {
      edit = {4, "hipcc"};
    }
    if (edit.first > 0) {
      file.replace(range.slice(index, edit.first), edit.second);
      index += edit.first - 1;
    }
  }
}

bool namesNvcc(std::string_view text) {
  for (std::size_t index = text.find("nvcc"); index != none; index = text.find("nvcc", index + 1))
    if (isNvccAt(text, index))
      return true;
  return false;
}

} // namespace hipshift::buildfile
