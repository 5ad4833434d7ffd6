#include "tools/hipify/command.h"

#include "lib/buildfile/read/compile_flags.h"
#include "lib/rules/rules.h"
#include "lib/support/error.h"
#include "lib/support/standard_output.h"
#include "lib/support/text.h"
#include "lib/toolchain/defaults.h"
#include "tools/hipify/conversion.h"
#include "tools/hipify/statistics.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>

namespace hipshift::hipify {
namespace {

constexpr std::string_view standardInput = "-";

int failureStatus(Tool tool) { return tool == Tool::Perl ? 2 : 1; }

/// Runs `step`. If that fails, says why and returns false.
bool attempt(Tool tool, const auto &step) {
  std::string message;
  try {
    step();
    return true;
  } catch (const Error &error) {
    message = error.what();
  } catch (const fs::filesystem_error &error) {
    message = error.path1().string() + ": " + error.code().message();
  }
  fmt::print(stderr, "{}: error: {}\n", nameOf(tool), message);
  return false;
}

fs::path backupOf(const std::string &name) { return name + ".prehip"; }

/// Writes through links and to devices, as a shell's `>` would.
void writeThrough(const fs::path &path, std::string_view text) {
  fs::create_directories(fs::absolute(path).parent_path());
  std::ofstream stream(path, std::ios::binary);
  stream << text;
  stream.close();
  if (!stream)
    throw badInput("cannot write {}: {}", path.string(), std::strerror(errno));
}

class Batch {
public:
  explicit Batch(const Options &options) : options_(options) {}

  bool run() {
    const std::vector<std::string> names = chooseFiles();
    refuseClashes(names);
    // Nothing is written until all is converted, since a file that is parsed needs its headers in CUDA.
    std::vector<Conversion> conversions;
    bool succeeded = true;
    for (const std::string &name : names)
      succeeded &=
          attempt(options_.tool, [&] { printFindings(conversions.emplace_back(convertFile(name))); });
    for (const Conversion &conversion : conversions) {
      succeeded &= !conversion.failure;
      if (!options_.noOutput && (!conversion.failure || options_.writeUnparsed))
        succeeded &= attempt(options_.tool, [&] { write(conversion); });
    }
    if (options_.printStatistics)
      fmt::print(stderr, "{}", formatStatistics(conversions, options_.tool));
    if (options_.writeCsv && !names.empty())
      writeThrough(csvPath(names), formatStatisticsAsCsv(conversions));
    return succeeded;
  }

private:
  [[nodiscard]] std::vector<std::string> chooseFiles() const {
    std::vector<std::string> names = options_.files;
    if (names.empty() && !options_.database.empty())
      for (const auto &entry : buildfile::readCompilationDatabase(options_.database))
        names.push_back(entry.first);
    if (names.empty())
      throw badInput("no file to convert; -help lists the options");
    std::erase_if(names, [this](const std::string &name) {
      const bool isExcluded = options_.excludes(name);
      if (isExcluded)
        fmt::print(stderr, "Skipping the excluded file: {}\n", printable(name));
      return isExcluded;
    });
    return names;
  }

  /// Empty for standard output.
  [[nodiscard]] fs::path outputOf(const std::string &name) const {
    if (!options_.output.empty())
      return options_.output == standardInput ? fs::path() : options_.outputFolder / options_.output;
    if (!options_.outputFolder.empty())
      return options_.outputFolder / fs::path(name + ".hip").filename();
    return options_.tool == Tool::Perl || name == standardInput ? "" : name + ".hip";
  }

  [[nodiscard]] fs::path csvPath(const std::vector<std::string> &names) const {
    if (!options_.csvFile.empty())
      return options_.outputFolder / options_.csvFile;
    return options_.outputFolder /
           (names.size() > 1 ? "sum_stat.csv" : fs::path(names.front() + ".csv").filename());
  }

  void refuseClashes(const std::vector<std::string> &names) const {
    if (options_.writeCsv)
      for (const std::string &name : names)
        if (std::error_code missing; fs::equivalent(name, csvPath(names), missing))
          throw badInput("the statistics would replace the input {}", name);
    if (options_.noOutput || options_.inPlace)
      return;
    if (!options_.output.empty() && names.size() > 1)
      throw badInput("-o takes one file; -o-dir takes several");
    std::map<fs::path, std::string> owners;
    for (const std::string &name : names)
      owners.emplace(fs::weakly_canonical(fs::absolute(name)), "the input " + name);
    for (const std::string &name : names) {
      const fs::path output = outputOf(name);
      if (output.empty() || (fs::exists(output) && !fs::is_regular_file(output)))
        continue;
      const std::string role = "the output of " + name;
      if (const auto owner = owners.emplace(fs::weakly_canonical(fs::absolute(output)), role).first;
          owner->second != role)
        throw badInput("{} would replace {}", role, owner->second);
    }
  }

  [[nodiscard]] Conversion convertFile(const std::string &name) const {
    const auto convertText = [&](const std::string &text) {
      return convert(name, text, options_, rules::builtInRules());
    };
    if (name == standardInput)
      return convertText({std::istreambuf_iterator<char>(std::cin), {}});
    const std::string text = readFile(name);
    const fs::path backup = backupOf(name);
    if (!options_.inPlace || !fs::exists(backup))
      return convertText(text);
    // A second run starts from the backup, unless that would take back a later edit of the file.
    Conversion again = convertText(readFile(backup));
    if (again.text == text || fs::last_write_time(backup) > fs::last_write_time(name))
      return again;
    return convertText(text);
  }

  void printFindings(const Conversion &conversion) const {
    const auto print = [this](const rules::Finding &finding, const char *severity) {
      const std::string file = printable(finding.file.string());
      const auto [line, column] = finding.position;
      const std::string place = options_.tool == Tool::Perl ? fmt::format("  {}:{}", file, line)
                                                            : fmt::format("{}:{}:{}", file, line, column);
      fmt::print(stderr, "{}: {}: {} [{}]\n", place, severity, printable(finding.message), finding.id);
    };
    if (!options_.quiet)
      for (const rules::Finding &finding : conversion.warnings)
        print(finding, "warning");
    if (conversion.failure)
      print(*conversion.failure, "error");
    if (conversion.failure && !options_.noOutput && !options_.writeUnparsed)
      fmt::print(stderr, "{}: {} is not written; -amap writes it all the same\n", nameOf(options_.tool),
                 printable(conversion.name));
  }

  void write(const Conversion &conversion) const {
    if (options_.inPlace && conversion.name != standardInput)
      replace(conversion);
    else if (const fs::path output = outputOf(conversion.name); output.empty())
      printVerbatim(conversion.text);
    else
      writeThrough(output, conversion.text);
  }

  /// No backup is ever replaced: a later one gets a number.
  void replace(const Conversion &conversion) const {
    const fs::path file = fs::canonical(conversion.name);
    const fs::perms mode = fs::status(file).permissions();
    const std::string present = readFile(file);
    fs::path backup = backupOf(conversion.name);
    if (present == conversion.text && fs::exists(backup))
      return;
    for (int number = 1; fs::exists(backup) && readFile(backup) != present; ++number)
      backup = fmt::format("{}.{}", backupOf(conversion.name).string(), number);
    if (!options_.noBackup)
      writeFile(backup, present, mode);
    writeFile(file, conversion.text, mode);
  }

  const Options &options_;
};

} // namespace

int run(Tool tool, const Arguments &arguments) {
  bool succeeded = true;
  const bool finished = attempt(tool, [&] {
    const std::optional<Options> options = Options::parse(tool, arguments);
    if (!options)
      return;
    if (options->printVersion)
      fmt::print(tool == Tool::Perl ? stderr : stdout, "HIP version 6.4.0 (hipshift {})\n",
                 toolchain::buildDefaults.version);
    if (!options->cudaPath.empty())
      ::setenv("CUDA_PATH", options->cudaPath.c_str(), 1);
    if (!options->printVersion || !options->files.empty())
      succeeded = Batch(*options).run();
  });
  return finished && succeeded ? 0 : failureStatus(tool);
}

} // namespace hipshift::hipify
