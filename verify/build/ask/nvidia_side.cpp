#include "verify/build/ask/nvidia_side.h"

#include "lib/cache/cached_compiler.h"
#include "lib/project/listing.h"
#include "lib/project/units.h"
#include "lib/support/listed.h"
#include "lib/support/parallel.h"
#include "lib/support/text.h"
#include "verify/build/ask/nvcc_command.h"
#include "verify/build/ask/recorded_build.h"

#include <fmt/format.h>
#include <llvm/Demangle/Demangle.h>

#include <regex>

namespace hipshift::build {
namespace {

using rules::Finding;

constexpr std::size_t functionsNamed = 5;
/// For code that needs more than its build or its guards say.
constexpr int newestLevel = 90;

/// nvcc puts digests of a file's path, and at times its own process's number, into the names that are private
/// to it.
std::string withoutPathDigests(std::string_view line) {
  static const std::regex digest("_[0-9a-f]{8}(?=_[0-9]+_)|_(cu|cc|cpp|cxx)_[0-9a-f]{8}(_[0-9]+)?");
  return contains(line, "_GLOBAL__N_") || contains(line, "_INTERNAL_") || contains(line, "__nv_static_")
             ? std::regex_replace(std::string(line), digest, "_")
             : std::string(line);
}

/// By the name of each function, its PTX; all else is under an empty name.
std::map<std::string, std::string> functionsIn(std::string_view ptx) {
  static const std::regex start(R"(^(?:\.\w+ )?\.(?:entry|func)\s+(?:\([^)]*\)\s*)?([\w$]+))");
  std::map<std::string, std::string> functions;
  std::string name;
  for (const std::string_view written : splitLines(ptx)) {
    const std::string line = withoutPathDigests(written);
    if (std::smatch found; line.starts_with('.') && std::regex_search(line, found, start))
      name = found[1];
    if (!trim(line).starts_with("//"))
      functions[name] += line + "\n";
    if (isOneOf(line, {"}", ";"}))
      name.clear();
  }
  return functions;
}

/// The folders of generated headers have the root's path within theirs, and stay.
std::string inTree(std::string word, const std::string &root, const std::string &tree) {
  if (const std::size_t path = word.find('/');
      path != std::string::npos && (word.substr(path) + "/").starts_with(root + "/"))
    word.replace(path, root.size(), tree);
  return word;
}

std::string firstErrorIn(std::string_view messages) {
  for (const std::string_view line : splitLines(messages))
    if (contains(line, "error") || contains(line, "fatal"))
      return std::string(line);
  return std::string(trim(messages));
}

std::optional<Finding> compareDeviceCode(const project::Project &project, std::size_t unit,
                                         const port::Destination &tree, int level) {
  const TemporaryFolder scratch;
  const fs::path output = scratch.path() / "unit.ptx";
  const Arguments ofOriginal = deviceCodeCommand(project, unit, level, "-ptx") + Arguments{"-o", output};
  Arguments ofPort = ofOriginal;
  for (std::string &word : ofPort)
    word = inTree(word, project.root, tree.root());
  std::set<std::string> changed;
  // An AMD side moves the lines after it, and device code may hold their numbers.
  for (const Arguments &more : {Arguments(), Arguments{"-D__LINE__=0"}}) {
    std::vector<std::map<std::string, std::string>> sides;
    for (const Arguments &command : {ofOriginal, ofPort}) {
      if (const ProcessResult nvcc =
              cache::compileOnce({.arguments = command + more}, project::listingOf(project));
          !nvcc.succeeded())
        return Finding::of(sides.empty() && more.empty() ? "nvidia-side-unchecked" : "nvidia-side-changed",
                           tree.pathOf(unit), {},
                           fmt::format("nvcc does not compile the {}: {}",
                                       sides.empty() ? "original" : "port", firstErrorIn(nvcc.err)));
      sides.push_back(functionsIn(readFile(output)));
    }
    if (sides.front() == sides.back())
      return std::nullopt;
    changed.clear();
    for (std::size_t side = 0; side < 2; ++side)
      for (const auto &[name, code] : sides[side])
        if (const auto other = sides[1 - side].find(name);
            other == sides[1 - side].end() || other->second != code)
          changed.insert(name.empty() ? "this unit's data" : llvm::demangle(name));
  }
  return Finding::of("nvidia-side-changed", tree.pathOf(unit), {},
                     "on NVIDIA, the port changes the device code of " +
                         listed({changed.begin(), changed.end()}, functionsNamed));
}

std::optional<Finding> compareCommands(const OriginalBuild &original, const port::Destination &tree,
                                       unsigned jobs) {
  const project::Project ported = project::Project::scan(tree.root(), {}, rules::builtInRules());
  const std::set<std::string> commands = RecordedBuild::ofOriginal(ported, original.options, jobs).commands();
  Arguments differing;
  std::ranges::set_symmetric_difference(original.commands, commands, std::back_inserter(differing));
  if (differing.empty())
    return std::nullopt;
  return Finding::of("nvidia-side-changed", tree.root(), {},
                     fmt::format("with the switch off, only the {} build runs {}",
                                 commands.contains(differing.front()) ? "port's" : "original's",
                                 differing.front()));
}

} // namespace

std::vector<Finding> checkNvidiaSide(const project::Project &project,
                                     const std::optional<OriginalBuild> &original,
                                     const port::Destination &tree, port::Port &port, unsigned jobs) {
  std::vector<std::size_t> units = project.units();
  std::erase_if(units, [&](std::size_t unit) {
    return port.files[unit].isSetAside || (original ? !original->gpuUnits.contains(project.sources[unit].path)
                                                    : !project::needsGpuCompiler(project, unit));
  });
  const auto isChanged = [&](std::size_t source) {
    return readFile(project.sources[source].path) != readFile(tree.pathOf(source));
  };
  std::vector<std::optional<Finding>> results(units.size());
  parallelFor(units.size(), jobs, [&](std::size_t index) {
    if (std::ranges::none_of(project.reachableFrom(units[index]), isChanged))
      return;
    results[index] =
        compareDeviceCode(project, units[index], tree, std::max(port.level, project::defaultLevel));
    if (results[index] && results[index]->id == "nvidia-side-unchecked" && port.level < newestLevel)
      results[index] = compareDeviceCode(project, units[index], tree, newestLevel);
  });
  port::KeptCuda &kept = port.kept.value();
  kept.nvidiaUnits = units.size();
  kept.unchangedNvidiaUnits = std::ranges::count(results, false, &std::optional<Finding>::has_value);
  if (original) {
    results.push_back(compareCommands(*original, tree, jobs));
    kept.hasSameCommands = !results.back();
  }
  std::vector<Finding> findings;
  for (std::optional<Finding> &result : results)
    if (result)
      findings.push_back(std::move(*result));
  return findings;
}

} // namespace hipshift::build
