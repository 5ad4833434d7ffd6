#include "lib/port/check/check.h"

#include "lib/frontend/invocations.h"
#include "lib/port/check/compiler_errors.h"
#include "lib/port/output/outputs.h"
#include "lib/port/positions.h"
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
    const std::vector<std::size_t> units = project_.units();
    const TemporaryFolder objects;
    std::vector<std::optional<Finding>> results(units.size() * chips.size());
    std::map<std::size_t, Symbols> symbols;
    std::mutex mutex;
    std::atomic<std::size_t> done = 0;
    options.progress("Compiling", 0, results.size());
    parallelFor(results.size(), options.jobs, [&](std::size_t index) {
      const fs::path object = objects.path() / std::to_string(index);
      results[index] = compile(units[index / chips.size()], chips[index % chips.size()], object);
      if (index % chips.size() == 0 && fs::exists(object)) {
        Symbols found = symbolsOf(object);
        const std::scoped_lock lock(mutex);
        symbols[units[index / chips.size()]] = std::move(found);
      }
      fs::remove(object);
      options.progress("Compiling", ++done, results.size());
    });

    std::vector<Finding> findings;
    for (std::size_t index = 0; index < results.size(); ++index) {
      const std::optional<Finding> &result = results[index];
      const bool failed = result && result->severity == rules::Severity::Error;
      if (result)
        findings.push_back(*result);
      for (const std::size_t source : project_.reachableFrom(units[index / chips.size()]))
        port.files[source].compiled = port.files[source].compiled.value_or(true) && !failed;
    }
    std::ranges::move(findUndefinedSymbols(project_, port, tree_, rocm_, symbols),
                      std::back_inserter(findings));
    for (const auto &[path, source] : sourceByPort_)
      if (!port.files[source].compiled.has_value() && !port.files[source].edits.empty())
        findings.push_back(Finding::of("not-compiled", path, {}, "no unit includes this file"));
    return findings;
  }

  void pointAtSource(Finding &finding, const Port &port) const {
    const std::size_t source = sourceByPort_.at(finding.file);
    finding.file = project_.sources[source].path;
    finding.position =
        positionInOriginal(*project_.sources[source].tokens, port.files[source], finding.position);
  }

private:
  [[nodiscard]] std::optional<Finding> compile(std::size_t unit, std::string_view chip,
                                               const fs::path &object) const {
    Arguments command = frontend::amdCompileCommand(rocm_, project_, unit, chip, tree_.root());
    command.back() = tree_.pathOf(unit);
    command = command + Arguments{"-w",
                                  "-fno-caret-diagnostics",
                                  "-fno-color-diagnostics",
                                  "-ftemplate-backtrace-limit=0",
                                  "-fmacro-backtrace-limit=0",
                                  "-o",
                                  object};
    const ProcessResult compiler = runProcess({.arguments = command});
    if (compiler.succeeded())
      return std::nullopt;
    Finding failure = describeFailure(compiler, unit, chip);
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

  [[nodiscard]] Finding describeFailure(const ProcessResult &compiler, std::size_t unit,
                                        std::string_view chip) const {
    const auto isUsers = [this](const fs::path &file) { return sourceByPort_.contains(file); };
    const CompilerError error =
        firstCompilerError(compiler.err, isUsers)
            .value_or(CompilerError{.message = "the compiler " + compiler.describeEnding()});
    std::string message = fmt::format("{} does not compile for {}: {}",
                                      tree_.pathOf(unit).filename().string(), chip, error.message);
    if (error.reported && !isUsers(error.reported->file))
      message +=
          fmt::format(" (in {}:{})", error.reported->file.filename().string(), error.reported->position.line);
    if (error.furtherErrors > 0)
      message += fmt::format("; {} after it", counted(error.furtherErrors, "error"));
    const Place place = error.cause.value_or(Place{.file = tree_.pathOf(unit)});
    return Finding::of("does-not-compile", place.file, place.position, message);
  }

  const Project &project_;
  const Destination &tree_;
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

void checkPort(const Project &project, const Destination &destination, Port &port,
               const PortOptions &options) {
  if (port.checkedChips.empty())
    return;
  for (Finding &finding : Checker(project, destination).run(port, options))
    port.findings.push_back(std::move(finding));
}

void checkUnwrittenPort(const Project &project, Port &port, const PortOptions &options) {
  if (port.checkedChips.empty())
    return;
  const TemporaryFolder folder;
  layOut(project, port, folder.path());
  const Destination tree(project, folder.path());
  const Checker checker(project, tree);
  for (Finding &finding : checker.run(port, options)) {
    checker.pointAtSource(finding, port);
    port.findings.push_back(std::move(finding));
  }
}

} // namespace hipshift::port
