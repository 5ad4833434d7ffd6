#include "lib/port/check/check.h"

#include "lib/cache/cached_compiler.h"
#include "lib/frontend/invocations.h"
#include "lib/port/check/compiler_errors.h"
#include "lib/port/check/kernel_remarks.h"
#include "lib/port/output/outputs.h"
#include "lib/port/positions.h"
#include "lib/project/listing.h"
#include "lib/project/units.h"
#include "lib/support/parallel.h"
#include "lib/support/text.h"
#include "lib/toolchain/rocm.h"

#include <fmt/format.h>

#include "lib/port/check/undefined_symbols.h"
#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

namespace hipshift::port {
namespace {

using project::Project;
using rules::Finding;

/// Compiles the units of a port that stands in a folder.
class Checker {
public:
  Checker(const Project &project, const Destination &tree) : project_(project), tree_(tree) {
    for (std::size_t source = 0; source < project.sources.size(); ++source)
      if (!project::isSupportHeader(project.sources[source]))
        sourceByPort_[tree.pathOf(source)] = source;
  }

  /// Marks the port's files, and returns the findings about the tree's.
  std::vector<Finding> run(Port &port, const PortOptions &options) const {
    const std::vector<std::string> &chips = port.checkedChips;
    std::vector<std::size_t> units = project_.units();
    std::erase_if(units, [&](std::size_t unit) { return port.files[unit].isSetAside; });
    const TemporaryFolder objects;
    std::vector<std::optional<Finding>> results(units.size() * chips.size());
    std::vector<KernelRemarks> remarks(results.size());
    std::map<std::size_t, Symbols> symbols;
    std::mutex mutex;
    std::atomic<std::size_t> done = 0;
    options.progress("Compiling", 0, results.size());
    parallelFor(results.size(), options.jobs, [&](std::size_t index) {
      const fs::path object = objects.path() / std::to_string(index);
      results[index] =
          compile(units[index / chips.size()], chips[index % chips.size()], object, remarks[index]);
      if (index % chips.size() == 0 && fs::exists(object)) {
        Symbols found = symbolsOf(object);
        const std::scoped_lock lock(mutex);
        symbols[units[index / chips.size()]] = std::move(found);
      }
      fs::remove(object);
      options.progress("Compiling", ++done, results.size());
    });

    std::vector<Finding> findings;
    std::set<std::size_t> failing;
    for (std::size_t index = 0; index < results.size(); ++index) {
      const std::optional<Finding> &result = results[index];
      const bool failed = result && result->severity == rules::Severity::Error;
      if (failed)
        failing.insert(index / chips.size());
      if (result)
        findings.push_back(*result);
      const std::size_t unit = units[index / chips.size()];
      remarks[index].addTo(port, unit, tree_.pathOf(unit), chips[index % chips.size()], findings);
      for (const std::size_t source : project_.reachableFrom(unit))
        port.files[source].compiled = port.files[source].compiled.value_or(true) && !failed;
    }
    port.checkedUnits = units.size();
    port.compilingUnits = units.size() - failing.size();
    std::ranges::move(findUndefinedSymbols(project_, port, tree_, rocm_, symbols),
                      std::back_inserter(findings));
    for (const auto &[path, source] : sourceByPort_)
      if (!port.files[source].compiled.has_value() && !port.files[source].edits.empty())
        findings.push_back(Finding::of("not-compiled", path, {}, "no unit includes this file"));
    return findings;
  }

private:
  [[nodiscard]] std::optional<Finding> compile(std::size_t unit, std::string_view chip,
                                               const fs::path &object, KernelRemarks &remarks) const {
    Arguments command = frontend::amdCompileCommand(rocm_, project_, unit, chip, tree_.root());
    command.back() = tree_.pathOf(unit);
    command = command + kernelRemarkOptions() + Arguments{"-w",
                                                          "-fno-color-diagnostics",
                                                          "-ftemplate-backtrace-limit=0",
                                                          "-fmacro-backtrace-limit=0",
                                                          "-o",
                                                          object};
    ProcessResult compiler = cache::compileOnce({.arguments = command}, listing_);
    if (compiler.succeeded()) {
      remarks = KernelRemarks::in(compiler.err, sourceByPort_);
      return std::nullopt;
    }
    compiler.err = withoutRemarks(compiler.err);
    Finding failure =
        describeCompilerFailure(compiler, tree_.pathOf(unit), chip,
                                [this](const fs::path &file) { return sourceByPort_.contains(file); });
    if (mayComeFromAnotherUnit(failure.message, unit) &&
        runProcess({.arguments = command + Arguments{"-fgpu-rdc"}}).succeeded())
      return Finding::of("not-linked", tree_.pathOf(unit), {},
                         "compiles only with -fgpu-rdc: " +
                             failure.message.substr(failure.message.find("undefined ")));
    return failure;
  }

  /// Whether the device linker misses a name that a file outside the unit has.
  [[nodiscard]] bool mayComeFromAnotherUnit(std::string_view message, std::size_t unit) const {
    constexpr std::string_view marker = " symbol: ";
    if (!contains(message, "undefined ") || !contains(message, marker))
      return false;
    const source::TokenizedText symbol(std::string(message.substr(message.find(marker) + marker.size())));
    source::TokenIndex name = 0;
    while (name + 1 < symbol.size() && !isOneOf(symbol[name + 1].text, {"(", "<"}))
      ++name;
    const std::vector<std::size_t> own = project_.reachableFrom(unit);
    for (std::size_t other = 0; other < project_.sources.size(); ++other)
      if (std::ranges::count(own, other) == 0 &&
          contains(project_.sources[other].tokens->text(), symbol[name].text))
        return true;
    return false;
  }

  const Project &project_;
  const Destination &tree_;
  std::string listing_ = project::listingOf(project_);
  toolchain::Rocm rocm_ = toolchain::Rocm::find();
  std::map<fs::path, std::size_t> sourceByPort_;
};

/// Writes the port's texts, and links to the rest, which may be large.
void layOut(const Project &project, const Port &port, const fs::path &folder) {
  for (const auto &[relative, output] : allOutputs(project, port)) {
    if (output.kind == Output::Kind::Text)
      writeFile(folder / relative, *output.text);
    else if (output.kind == Output::Kind::Folder)
      fs::create_directory(folder / relative);
    else if (output.kind == Output::Kind::Link)
      fs::create_symlink(linkInPort(project, output.original), folder / relative);
    else
      fs::create_symlink(output.original, folder / relative);
  }
}

} // namespace

std::vector<Finding> compileUnits(const Project &project, const Destination &tree, Port &port,
                                  const PortOptions &options) {
  return Checker(project, tree).run(port, options);
}

std::vector<Finding> checkUnwrittenPort(const Project &project, const Port &port, const TreeCheck &check) {
  const TemporaryFolder folder;
  // Builds name their programs after their folder.
  const Destination tree(project,
                         project.isSingleFile ? folder.path() : folder.path() / project.root.filename());
  fs::create_directories(tree.root());
  layOut(project, port, tree.root());
  std::vector<Finding> findings = check(tree);
  for (Finding &finding : findings) {
    std::size_t source = 0;
    while (source < project.sources.size() && tree.pathOf(source) != finding.file)
      ++source;
    if (source == project.sources.size()) {
      finding.file = project.root / finding.file.lexically_relative(tree.root());
      continue;
    }
    finding.file = project.sources[source].path;
    finding.position =
        positionInOriginal(*project.sources[source].tokens, port.files[source], finding.position);
  }
  return findings;
}

} // namespace hipshift::port
