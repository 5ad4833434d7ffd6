#include "lib/buildfile/read/build_files.h"

#include "lib/support/text.h"

namespace hipshift::buildfile {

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

} // namespace hipshift::buildfile
