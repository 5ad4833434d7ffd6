#include "lib/buildfile/switches/switches.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/buildfile/read/cmake/syntax.h"
#include "lib/buildfile/read/make/plan.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace hipshift::buildfile {
namespace {

/// Each candidate costs a reading of the Makefile.
constexpr std::size_t mostCandidates = 12;

bool speaksOfGpu(std::string_view text) {
  const std::string lower = toLower(text);
  return contains(lower, "cuda") || contains(lower, "gpu") || contains(lower, "nvcc") ||
         contains(lower, "nvidia");
}

bool runsNvcc(const make::Reading &reading) {
  return std::ranges::any_of(make::planOf(reading).steps, [](const make::Step &step) {
    return step.isDefault && step.program() == "nvcc";
  });
}

/// NAME=VALUE for `ifeq ($(NAME),VALUE)` or `ifdef NAME`; empty for any other condition.
std::string settingThatSatisfies(const make::Statement &condition) {
  const std::string_view text = condition.value.text;
  if (condition.name.text == "ifdef")
    return std::string(text) + "=1";
  std::string plain(text);
  std::erase_if(plain, [](char character) { return contains(" \t\"'(){}", {&character, 1}); });
  std::vector<std::string_view> sides = split(plain, ',');
  std::ranges::sort(sides);
  if (condition.name.text != "ifeq" || sides.size() != 2 || !sides[0].starts_with('$') ||
      contains(sides[1], "$"))
    return {};
  return fmt::format("{}={}", sides[0].substr(1), sides[1]);
}

bool hasFolderNamedCuda(const fs::path &folder) {
  return fs::is_directory(folder / "cuda") || fs::is_directory(folder / "src/cuda");
}

} // namespace

Arguments cudaSwitchesOfMakefile(const fs::path &makefile, const Arguments &given) {
  const make::Reading plain(makefile, {}, {}, given);
  std::set<std::string> candidates;
  for (const auto &[path, text] : plain.files)
    for (const make::Statement &statement : make::parse(text))
      if (const bool isCondition =
              statement.kind == make::Statement::Kind::If || statement.kind == make::Statement::Kind::Else;
          isCondition && speaksOfGpu(statement.value.text) && candidates.size() < mostCandidates)
        candidates.insert(settingThatSatisfies(statement));
  candidates.erase("");
  if (candidates.empty() || runsNvcc(plain))
    return {};
  for (const std::string &candidate : candidates)
    if (runsNvcc(make::Reading(makefile, {}, {}, Arguments{candidate} + given)))
      return {candidate};
  return {};
}

Arguments cudaSwitchesOfCMake(const fs::path &folder) {
  const std::string text = readBuildFile(folder / "CMakeLists.txt");
  const std::vector<cmake::Invocation> commands = cmake::parse(text).commands;
  for (std::size_t index = 0; index < commands.size(); ++index) {
    const cmake::Invocation &command = commands[index];
    const std::string name = toLower(command[0]);
    const std::string_view lastWord = split(name, '_').back();
    if (command.name == "option" && isOneOf(lastWord, {"cuda", "gpu"}) && !contains(name, "no_") &&
        !contains(name, "disable") && isOneOf(toLower(command[2]), {"", "off", "false", "no", "0"}))
      return {fmt::format("-D{}=ON", command[0])};
    // A choice that the user must make among back ends, each of which has a folder.
    const bool isRequired = command.name == "if" && command[0] == "NOT" && command[1] == "DEFINED" &&
                            index + 1 < commands.size() && commands[index + 1].has("FATAL_ERROR");
    if (isRequired && hasFolderNamedCuda(folder))
      return {fmt::format("-D{}=cuda", command[2])};
  }
  return {};
}

} // namespace hipshift::buildfile
