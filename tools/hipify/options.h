#pragma once

#include "lib/support/process.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {
class App;
}

namespace hipshift::hipify {

enum class Tool { Perl, Clang };

std::string nameOf(Tool tool);
std::optional<Tool> toolNamed(std::string_view name);

/// The command line of hipify-perl or hipify-clang. Each also takes the other's options.
struct Options {
  Tool tool = Tool::Perl;
  std::vector<std::string> files{};
  fs::path output{};
  fs::path outputFolder{};
  bool inPlace = false;
  bool noBackup = false;
  bool noOutput = false;
  bool printStatistics = false;
  bool writeCsv = false;
  fs::path csvFile{};
  bool quiet = false;
  std::vector<std::string> whitelist{};
  std::vector<fs::path> excludedFiles{};
  std::vector<fs::path> excludedFolders{};
  fs::path cudaPath{};
  fs::path database{};
  Arguments compilerFlags{};
  bool onlyCompiledBranches = false;
  bool writeUnparsed = false;
  bool printVersion = false;

  void describe(CLI::App &app);
  /// Nothing if the arguments only asked for help.
  static std::optional<Options> parse(Tool tool, const Arguments &arguments);

  /// hipify-perl needs no CUDA, unless it is given an option that only a parser can honour.
  [[nodiscard]] bool parses() const;
  [[nodiscard]] bool excludes(const fs::path &file) const;
};

} // namespace hipshift::hipify
