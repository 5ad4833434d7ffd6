#include "lib/project/build_files.h"

#include "base/text.h"

#include <sstream>

namespace hipshift {

bool isBuildFile(const fs::path &file) {
  return isOneOf(file.filename().string(), {"Makefile", "makefile", "GNUmakefile", "CMakeLists.txt"}) ||
         isOneOf(file.extension().string(), {".mk", ".cmake"});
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
