#include "verify/build/python_build.h"

#include "lib/support/text.h"
#include "lib/toolchain/cuda.h"
#include "lib/toolchain/llvm.h"
#include "lib/toolchain/python.h"

#include <fmt/format.h>

namespace hipshift::build {
namespace {

void prependTo(std::map<std::string, std::string> &environment, const char *variable,
               const fs::path &folder) {
  const std::string rest =
      environment.contains(variable) ? environment[variable] : environmentVariable(variable);
  environment[variable] = folder.string() + (rest.empty() ? "" : ":" + rest);
}

} // namespace

PythonArguments::PythonArguments(const project::Project &project, const Arguments &given) {
  for (const std::string &argument : given)
    if (contains(argument, "=") && !argument.starts_with('-'))
      variables.push_back(argument);
    else if (argument.ends_with(".py"))
      scripts.emplace_back(argument);
    else
      others.push_back(argument);
  if (!scripts.empty())
    return;
  const auto builds = [&](const fs::path &script) {
    const std::string text = readFile(project.root / script);
    return contains(text, "load(") || contains(text, "setup(");
  };
  const bool hasSetup = fs::is_regular_file(project.root / "setup.py");
  if (!hasSetup || std::ranges::count(project.extensionScripts, "setup.py") == 0)
    std::ranges::copy_if(project.extensionScripts, std::back_inserter(scripts), builds);
  if (scripts.empty() && hasSetup)
    scripts.emplace_back("setup.py");
}

PretendedGpu PretendedGpu::nvidia() {
  const toolchain::CudaToolkit cuda = toolchain::CudaToolkit::find();
  return {"cuda", fmt::format("{}.{}", cuda.major, cuda.minor)};
}

PretendedGpu PretendedGpu::amd(const toolchain::Rocm &rocm, std::string chip) {
  return {"rocm", fmt::format("{}.{}.0", rocm.major, rocm.minor), std::move(chip)};
}

PythonBuild::PythonBuild(const project::Project &project, PretendedGpu gpu, fs::path scratch)
    : project_(project), gpu_(std::move(gpu)), scratch_(std::move(scratch)) {}

void PythonBuild::prepare(std::map<std::string, std::string> &environment, unsigned jobs) const {
  if (!project_.usesPyTorch || !toolchain::PyTorch::findIfAny())
    return;
  const toolchain::PyTorch &pytorch = toolchain::PyTorch::find();
  prependTo(environment, "CMAKE_PREFIX_PATH", pytorch.cmakePrefix);
  if (!isPyTorchExtension(project_))
    prependTo(environment, "CPLUS_INCLUDE_PATH", pytorch.addedHeaders(gpu_.vendor));
  if (!pytorch.isForRocm) {
    // To a linker, an empty file is a library with nothing in it.
    for (const char *name : {"libc10_hip.so", "libtorch_hip.so"})
      writeFile(scratch_ / "lib" / name, "");
    prependTo(environment, "LIBRARY_PATH", scratch_ / "lib");
  }
  // Going on after a failure shows each unit's.
  if (const std::optional<fs::path> ninja = toolchain::findBuildTool("ninja"))
    writeFile(scratch_ / "bin/ninja", fmt::format("#!/bin/sh\nexec {} -k 0 \"$@\"\n", shellCommand({*ninja})),
              fs::perms::owner_all);
  prependTo(environment, "PATH", scratch_ / "bin");
  const std::string levels = environmentVariable("TORCH_CUDA_ARCH_LIST");
  environment.insert({{"TORCH_EXTENSIONS_DIR", scratch_ / "extensions"},
                      {"TORCH_CUDA_ARCH_LIST", levels.empty() ? "8.0" : levels},
                      {"PYTORCH_ROCM_ARCH", gpu_.chip},
                      {"TORCH_DONT_CHECK_COMPILER_ABI", "1"},
                      {"MAX_JOBS", std::to_string(jobs)}});
}

std::vector<Arguments> PythonBuild::commands(const Arguments &arguments) const {
  const PythonArguments given(project_, arguments);
  const fs::path python = project_.usesPyTorch ? toolchain::PyTorch::find().python : toolchain::findPython();
  fs::create_directories(scratch_);
  std::vector<Arguments> commands;
  commands.reserve(given.scripts.size());
  // Python remembers the compilers that it was built with, which may be missing or have other names.
  for (const fs::path &script : given.scripts)
    commands.push_back(
        Arguments{"env", "CC=gcc", "CXX=g++", "LDSHARED=gcc -shared", "LDCXXSHARED=g++ -shared"} +
        given.variables + toolchain::askPython(python, "build") +
        Arguments{gpu_.vendor, gpu_.version, toolchain::pytorchHeaderCache(), scratch_ / "renamed", script} +
        given.others);
  return commands;
}

std::map<std::string, std::string> PythonBuild::renamedFiles() const {
  const std::string log = fs::exists(scratch_ / "renamed") ? readFile(scratch_ / "renamed") : "";
  const std::vector<std::string_view> lines = splitLines(log);
  std::map<std::string, std::string> files;
  for (std::size_t index = 0; index + 1 < lines.size(); index += 2)
    files.emplace(lines[index], lines[index + 1]);
  return files;
}

} // namespace hipshift::build
