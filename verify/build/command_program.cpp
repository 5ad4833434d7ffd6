#include "verify/build/command_program.h"

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "verify/build/python_build.h"
#include "verify/run/runner/runner.h"
#include "verify/trace/trace_events.h"

#include <fmt/format.h>

namespace hipshift::build {
namespace {

constexpr std::string_view usersPython = "\"${HIPSHIFT_PYTHON:-python3}\"";

/// Without PyTorch's own pool of memory, each tensor is an allocation that the tracer sees.
std::string scriptStart(const project::Project &project, const BuildOptions &options) {
  std::string text =
      "#!/bin/sh\nexport PYTHONPATH=\"$PWD${PYTHONPATH:+:$PYTHONPATH}\" PYTHONDONTWRITEBYTECODE=1 "
      "PYTHONHASHSEED=0\n";
  if (isPyTorchExtension(project))
    text += "export TORCH_EXTENSIONS_DIR=\"$PWD/.extensions\" PYTORCH_NO_CUDA_MEMORY_CACHING=1 "
            "PYTORCH_NO_HIP_MEMORY_CACHING=1\n";
  if (options.kind == BuildKind::Python)
    for (const std::string &variable : PythonArguments(project, options.arguments).variables)
      text += shellCommand({"export", variable}) + "\n";
  return text;
}

std::string commandLine(const Arguments &command) {
  return isOneOf(command.front(), {"python", "python3"})
             ? fmt::format("{} {} \"$@\"", usersPython, shellCommand({command.begin() + 1, command.end()}))
             : shellCommand(command) + " \"$@\"";
}

} // namespace

void writeCommandProgram(const project::Project &project, const BuildOptions &options,
                         const fs::path &bundleFolder) {
  writeFile(bundleFolder / run::bundle::program,
            fmt::format("{}export {}=$$\nexec {}\n", scriptStart(project, options), trace::variable::program,
                        commandLine(options.command)),
            fs::perms::owner_all);
}

void requirePyTorchRunsOn(const project::Project &project, const Target &target) {
  if (record::isEmulated(target.platform()) ||
      (target.dialect() == Dialect::Hip && record::isNvidia(target.platform())))
    throw inconclusive(
        "{} is a PyTorch extension, and PyTorch does not run on {}, so no result was compared. Run it "
        "on real GPUs, as with --on cuda@MACHINE,hip-amd@MACHINE; with no GPU, `hipshift scan "
        "--check` compiles its port",
        project.root.filename().string(), target.name());
}

void writeExtensionBuild(const project::Project &project, const Target &target, const BuildOptions &options,
                         const fs::path &bundleFolder) {
  requirePyTorchRunsOn(project, target);
  if (options.command.empty())
    throw badInput(
        "{} is a PyTorch extension, and has no program. Name a command that uses it, as in --command "
        "'python test.py'",
        project.root.filename().string());
  const PythonArguments given(project, options.arguments);
  std::string steps;
  for (const fs::path &script : given.scripts)
    if (script.filename().string().starts_with("setup"))
      steps +=
          fmt::format("(cd {} && {} {})\n", shellCommand({"." / script.parent_path()}), usersPython,
                      shellCommand(Arguments{script.filename(), "build_ext", "--inplace"} + given.others));
  // `load` builds when the command first runs.
  writeFile(bundleFolder / run::bundle::preparation,
            fmt::format("{}set -e\n{}", scriptStart(project, options),
                        steps.empty() ? commandLine(options.command) + " || true\n" : steps),
            fs::perms::owner_all);
}

} // namespace hipshift::build
