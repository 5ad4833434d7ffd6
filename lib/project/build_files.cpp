#include "lib/project/build_files.h"

#include "base/text.h"

#include <sstream>

namespace hipshift {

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

std::vector<fs::path> makefileIncludeFolders(const fs::path &folder) {
  std::vector<fs::path> found;
  for (const char *name : {"GNUmakefile", "makefile", "Makefile"}) {
    if (!fs::is_regular_file(folder / name))
      continue;
    const std::string makefile = readFile(folder / name);
    for (const std::string_view line : splitLines(makefile)) {
      std::istringstream words(std::string(line.substr(0, line.find('#'))));
      for (std::string word; words >> word;) {
        std::error_code missing;
        const fs::path named = word.substr(std::min<std::size_t>(word.size(), 2));
        if (word.starts_with("-I") && !named.empty() && named.is_relative() &&
            fs::is_directory(folder / named, missing))
          found.push_back(fs::canonical(folder / named));
      }
    }
  }
  return found;
}

} // namespace hipshift
