#include "verify/build/ask/ported_build.h"

#include "lib/buildfile/convert/nvcc_options.h"
#include "lib/buildfile/read/build_files.h"
#include "lib/port/check/compiler_errors.h"
#include "lib/port/check/kernel_remarks.h"
#include "lib/port/runtime_code.h"
#include "lib/rules/build_rules.h"
#include "lib/support/listed.h"
#include "lib/support/paths.h"
#include "lib/support/text.h"
#include "lib/toolchain/python.h"
#include "lib/toolchain/rocm.h"
#include "verify/build/ask/recorded_build.h"

#include <fmt/format.h>

namespace hipshift::build {
namespace {

using rules::Finding;

constexpr std::size_t unitsNamed = 5;

/// A number is part of a definition. Other values, such as paths, may rightly differ.
std::set<std::string> definitionsIn(const Arguments &flags) {
  std::set<std::string> definitions;
  for (const std::string &flag : flags) {
    const std::string name(split(flag, '=').front());
    const bool isNumber = flag.find_first_not_of("=0123456789", name.size()) == std::string::npos;
    if (flag.starts_with("-D") && !name.starts_with("-DTHRUST_") && !name.starts_with("-D__CUDA_NO_") &&
        name != "-DCUDA_API_PER_THREAD_DEFAULT_STREAM")
      definitions.insert(isNumber ? flag : name);
  }
  return definitions;
}

bool givesFastMathToKernels(const RecordedCall &call) {
  bool isFast = false;
  for (std::size_t index = 1; index < call.arguments.size(); ++index)
    if (const std::string &option = call.arguments[index]; call.arguments[index - 1] != "-Xarch_host")
      isFast = option != "-fno-fast-math" && (isFast || buildfile::isHostFastMath(option));
  return isFast;
}

/// The lines of a failed command that say why.
std::string causeIn(std::string_view output) {
  const std::vector<std::string_view> lines = splitLines(output);
  for (const char *sign :
       {"undefined reference", "undefined symbol", "cannot find", "CMake Error", "error:", "Error:", "***"})
    for (std::size_t index = 0; index < lines.size(); ++index)
      if (contains(lines[index], sign)) {
        const bool continues = lines[index].starts_with("CMake Error") && index + 1 < lines.size();
        return fmt::format("{}{}", trim(lines[index]),
                           continues ? " " + std::string(trim(lines[index + 1])) : "");
      }
  return std::string(lines.empty() ? "" : lines.front());
}

/// In the project or its port, as `root` says.
fs::path mainBuildFile(const project::Project &project, const BuildOptions &options, const fs::path &root) {
  if (options.kind == BuildKind::Python)
    return root / PythonArguments(project, options.arguments).scripts.front();
  return options.kind == BuildKind::CMake ? root / "CMakeLists.txt"
                                          : buildfile::makefileIn(root).value_or(root);
}

class BuildComparison {
public:
  BuildComparison(const project::Project &project, const OriginalBuild &original,
                  const port::Destination &tree, const RecordedBuild &ported, std::string chip)
      : project_(project), original_(original), tree_(tree), ported_(ported), chip_(std::move(chip)) {
    for (std::size_t source = 0; source < project.sources.size(); ++source)
      sourceByPort_[tree.pathOf(source)] = source;
    for (const RecordedCall &call : ported.calls)
      for (const RecordedCall::Source &unit : call.sources())
        if (const auto source = sourceByPort_.find(inPort(unit.file.string()));
            source != sourceByPort_.end() && !call.onlyListsHeaders())
          compilations_[source->second].emplace_back(&call, unit.isGpuCode);
  }

  /// By source, whether each unit that was tried compiles.
  std::map<std::size_t, bool> compiles;

  /// Whether the build compiles kernels to a module, as the original's did to a cubin or a fat binary.
  [[nodiscard]] bool makesModules() const {
    return std::ranges::any_of(ported_.calls, [](const RecordedCall &call) {
      return call.has({"--cuda-device-only", "--offload-device-only"}) && !call.sources().empty();
    });
  }

  void addKernelsTo(port::Port &port, std::vector<Finding> &findings) const {
    std::set<const RecordedCall *> seen;
    for (const auto &[unit, calls] : compilations_) {
      if (!original_.gpuUnits.contains(project_.sources[unit].path))
        continue;
      // One call may compile several units.
      port::KernelRemarks remarks =
          port::KernelRemarks::in(diagnosticsOf(*calls.back().first), sourceByPort_);
      const std::vector<std::size_t> own = project_.reachableFrom(unit);
      std::erase_if(remarks.kernels, [&](const port::KernelFigures &kernel) {
        return std::ranges::count(own, kernel.source) == 0;
      });
      if (!seen.insert(calls.back().first).second)
        remarks.atomicLoops = 0;
      remarks.addTo(port, unit, tree_.pathOf(unit), chip_, findings);
    }
  }

  std::vector<Finding> run() {
    for (const RecordedCall &call : ported_.calls)
      lookForNvidia(call);
    for (const std::size_t unit : project_.units())
      compare(unit);
    for (const auto &[problem, units] : problems_)
      report("build-differs", fmt::format("the ported build {}{}{}", problem, units.empty() ? "" : ": ",
                                          listed(units, unitsNamed)));
    reportLinks();
    if (findings_.empty() && !ported_.failure.empty() && original_.failure.empty())
      report("build-differs", "the ported build fails: " + causeIn(inPort(ported_.failure)));
    return std::move(findings_);
  }

private:
  [[nodiscard]] std::string inPort(std::string_view text) const {
    return replaceAll(text, ported_.site->copy.root().native(), tree_.root().native());
  }

  [[nodiscard]] std::string diagnosticsOf(const RecordedCall &call) const {
    return inPort(port::withAbsolutePaths(call.result.err, call.folder));
  }

  void report(std::string_view id, std::string message) {
    const fs::path file = mainBuildFile(project_, original_.options, tree_.root());
    if (std::ranges::count(findings_, message, &Finding::message) == 0)
      findings_.push_back(Finding::of(id, file, {}, std::move(message)));
  }

  void lookForNvidia(const RecordedCall &call) {
    if (call.tool() == "nvcc" || rules::buildRules().tools.contains(call.tool())) {
      problems_["still runs NVIDIA's " + call.tool()];
      return;
    }
    for (const std::string &name : call.libraries())
      if (rules::buildRules().library(name) != nullptr)
        problems_["still links NVIDIA's lib" + name];
    buildfile::Words words;
    for (const std::string &argument : call.arguments)
      words.push_back({argument, 0});
    const buildfile::TranslatedOptions left = buildfile::translateOptions(words, {});
    Arguments options;
    for (const buildfile::OptionChange &change : left.changes)
      options.emplace_back(change.word.text);
    for (const buildfile::OptionRemark &failure : left.failures)
      options.emplace_back(failure.word.text);
    for (const std::string &option : options)
      if (option.starts_with('-') && !option.starts_with("-l") &&
          !isOneOf(option, {"-Werror", "-Xlinker", "-std", "--std"}))
        problems_["still passes nvcc's " + option];
  }

  void compare(std::size_t unit) {
    const project::SourceFile &source = project_.sources[unit];
    const auto found = compilations_.find(unit);
    const auto differs = [&](const std::string &problem) { problems_[problem].push_back(source.relative); };
    if (found == compilations_.end()) {
      // After a failure, what depends on it is not tried.
      if (ported_.failure.empty())
        differs("does not compile what the original's does");
      return;
    }
    std::set<std::string> lost = definitionsIn(original_.asked->units.at(source.path).flags);
    bool isHip = false;
    bool hasChip = true;
    bool isFast = false;
    for (const auto &[call, isGpuCode] : found->second) {
      for (const std::string &kept :
           definitionsIn(buildfile::readCompileFlags(call->arguments, call->folder).flags))
        lost.erase(kept);
      isHip = isHip || isGpuCode;
      if (isGpuCode && original_.gpuUnits.contains(source.path)) {
        hasChip = hasChip && call->has({"--offload-arch=" + chip_});
        isFast = isFast || givesFastMathToKernels(*call);
      }
    }
    if (original_.gpuUnits.contains(source.path) && !isHip)
      differs("compiles CUDA's units as host code");
    if (!hasChip)
      differs(fmt::format("is asked for {}, and does not compile for it", chip_));
    // A script may ask for it in a branch of its own for AMD.
    if (isFast && original_.options.kind != BuildKind::Python)
      differs("gives kernels the fast arithmetic that nvcc kept on the host");
    for (const std::string &definition : lost)
      differs("loses " + definition);
    // A call that was repeated counts as it ended last.
    reportFailure(unit, *found->second.back().first);
  }

  void reportFailure(std::size_t unit, const RecordedCall &call) {
    const auto isUsers = [this](const fs::path &file) { return sourceByPort_.contains(file); };
    ProcessResult compiler = call.result;
    compiler.err = port::withoutRemarks(diagnosticsOf(call));
    compiles[unit] = compiler.succeeded() || failedInLinker(call);
    if (compiles[unit])
      return;
    Finding finding = port::describeCompilerFailure(compiler, tree_.pathOf(unit), chip_, isUsers);
    // A header's fault stops every unit that includes it.
    if (std::ranges::none_of(findings_, [&](const Finding &other) {
          return other.file == finding.file && other.position.line == finding.position.line;
        }))
      findings_.push_back(std::move(finding));
  }

  static bool failedInLinker(const RecordedCall &call) {
    return call.links() && !call.result.succeeded() &&
           (call.sources().empty() || contains(call.result.err, "linker command failed") ||
            contains(call.result.err, "link command failed") || contains(call.result.err, "ld returned"));
  }

  void reportLinks() {
    std::map<fs::path, const RecordedCall *> lastByOutput;
    for (const RecordedCall &call : ported_.calls)
      if (call.links())
        lastByOutput[call.folder / call.valueOf("-o").value_or("a.out")] = &call;
    for (const auto &[output, call] : lastByOutput)
      if (failedInLinker(*call))
        report("does-not-link", fmt::format("{} does not link: {}", output.filename().string(),
                                            causeIn(inPort(port::withoutRemarks(call->result.err)))));
  }

  const project::Project &project_;
  const OriginalBuild &original_;
  const port::Destination &tree_;
  const RecordedBuild &ported_;
  std::string chip_;
  std::map<fs::path, std::size_t> sourceByPort_;
  /// For each unit: its calls, and whether each takes it for HIP.
  std::map<std::size_t, std::vector<std::pair<const RecordedCall *, bool>>> compilations_;
  /// With the units that have each.
  std::map<std::string, Arguments> problems_;
  std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> checkPortedBuild(const project::Project &project, const OriginalBuild &original,
                                      const port::Destination &tree, port::Port &port, unsigned jobs) {
  const project::Project ported = project::Project::scan(tree.root(), {}, rules::builtInRules());
  const bool builds = !port.checkedChips.empty();
  BuildOptions options = original.options;
  if (!original.portCommands.empty())
    options.commands = original.portCommands;
  if (ported.isKept)
    options.turnOnHip();
  std::vector<Finding> findings;
  std::vector<Finding> notes;
  std::map<std::size_t, bool> compiles;
  for (const std::string &chip :
       builds ? port.checkedChips : Arguments{std::string(toolchain::defaultAmdChip)}) {
    const RecordedBuild recorded = RecordedBuild::ofPort(ported, options, jobs, chip, builds);
    BuildComparison comparison(project, original, tree, recorded, chip);
    for (Finding &finding : comparison.run())
      if (std::ranges::count(findings, finding.message, &Finding::message) == 0)
        findings.push_back(std::move(finding));
    if (comparison.makesModules())
      port::acceptLoadedModules(project, port, true);
    if (!builds)
      continue;
    comparison.addKernelsTo(port, notes);
    port.built = port.built.value_or(true) && recorded.failure.empty();
    if (findings.empty() && !recorded.failure.empty())
      findings.push_back(Finding::of("does-not-link", tree.root(), {},
                                     "the original's build fails, and so does the ported one: " +
                                         causeIn(recorded.failure)));
    for (const auto &[unit, passed] : comparison.compiles) {
      compiles[unit] = passed && compiles.try_emplace(unit, true).first->second;
      for (const std::size_t source : project.reachableFrom(unit))
        if (!port.files[source].isSetAside)
          port.files[source].compiled = port.files[source].compiled.value_or(true) && passed;
    }
  }
  std::ranges::move(notes, std::back_inserter(findings));
  port.checkedUnits = builds ? project.units().size() : 0;
  port.compilingUnits = std::ranges::count_if(compiles, [](const auto &entry) { return entry.second; });
  for (Finding &finding : port.findings)
    if (finding.id == "build-not-converted" && finding.file.extension() != ".py") {
      finding.id = "build-side-rule";
      finding.severity = rules::Severity::Warning;
    }
  if (const auto *pytorch = builds && project.usesPyTorch ? &toolchain::PyTorch::findIfAny() : nullptr;
      pytorch != nullptr && *pytorch && !(*pytorch)->isForRocm)
    findings.push_back(Finding::of(
        "pytorch-not-for-rocm", mainBuildFile(project, options, tree.root()), {},
        fmt::format("compiled with the headers of PyTorch {}, which has no libraries for ROCm to link with",
                    (*pytorch)->version)));
  if (!original.failure.empty())
    findings.push_back(Finding::of("build-stops", tree.root(), {},
                                   "the original's build fails: " + causeIn(original.failure)));
  return findings;
}

void suggestAsking(const project::Project &project, const fs::path &source, port::Port &port) {
  const Arguments options = optionsThatAskBuild(project);
  const bool isUnsure = isPyTorchExtension(project) || std::ranges::count(options, "--build-arg") > 0 ||
                        std::ranges::any_of(port.findings, [](const Finding &finding) {
                          return isOneOf(finding.id, {"not-parsed", "missing-dependency",
                                                      "build-not-converted", "build-asks-nvcc"});
                        });
  if (options.empty() || !isUnsure)
    return;
  port.findings.push_back(Finding::of(
      "build-not-asked", mainBuildFile(project, {.kind = parseBuildKind(options[1])}, project.root), {},
      "the build was read and not run; to ask it, use " +
          shellCommand(Arguments{"hipshift", "scan", source} + options)));
}

} // namespace hipshift::build
