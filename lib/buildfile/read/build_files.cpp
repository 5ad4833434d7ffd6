#include "lib/buildfile/read/build_files.h"

#include "lib/support/text.h"

namespace hipshift::buildfile {
namespace {

/// Each line of a placeholder ends so, and no comment of a person's does.
constexpr std::string_view placeholderLine = "#\1\n";

} // namespace

bool isCMakeFile(const fs::path &file) {
  return file.filename() == "CMakeLists.txt" || file.extension() == ".cmake";
}

bool isMakeFile(const fs::path &file) {
  const std::string stem = toLower(file.stem().string());
  const std::string extension = file.extension().string();
  if (isOneOf(stem, {"makefile", "gnumakefile"}))
    return !isOneOf(extension, {".am", ".in", ".pl", ".PL", ".cmake", ".bak", ".orig", ".prehip"});
  return isOneOf(extension, {".mk", ".mak", ".make"}) ||
         (stem == "make" && isOneOf(extension, {".inc", ".config", ".def", ".defs", ".rules"}));
}

std::optional<fs::path> makefileIn(const fs::path &folder) {
  for (const char *name : {"GNUmakefile", "makefile", "Makefile"})
    if (std::error_code unreachable; fs::is_regular_file(folder / name, unreachable))
      return folder / name;
  return std::nullopt;
}

const source::SwitchSyntax &switchSyntaxOf(const fs::path &file) {
  return isCMakeFile(file) ? source::cmakeSwitch : source::makeSwitch;
}

std::string readBuildFile(const fs::path &file) {
  const std::string text = readFile(file);
  std::vector<source::Edit> sides = source::AmdSides::of(text, switchSyntaxOf(file)).written;
  for (source::Edit &side : sides) {
    const std::size_t size = side.end - side.begin;
    const std::size_t lines =
        std::clamp<std::size_t>(std::count(text.begin() + side.begin, text.begin() + side.end, '\n'), 1,
                                size / placeholderLine.size());
    side.text.assign(size - lines * placeholderLine.size(), '#');
    for (std::size_t line = 0; line < lines; ++line)
      side.text += placeholderLine;
  }
  return source::applyEdits(text, std::move(sides)).text;
}

std::string withoutPlaceholders(std::string text) {
  for (std::size_t last = 0; (last = text.find(placeholderLine, last)) != std::string::npos;) {
    const std::size_t first = text.find_last_not_of('#', last) + 1;
    text.erase(first, last + placeholderLine.size() - first);
    last = first;
  }
  return text;
}

} // namespace hipshift::buildfile
