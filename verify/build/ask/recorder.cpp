#include "verify/build/ask/recorder.h"

#include "lib/buildfile/read/compile_flags.h"
#include "lib/cache/cached_compiler.h"
#include "lib/port/check/kernel_remarks.h"
#include "lib/rules/build_rules.h"
#include "lib/support/error.h"
#include "lib/support/paths.h"
#include "lib/support/text.h"
#include "verify/build/ask/recorded_call.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace hipshift::build {
namespace {

constexpr double secondsForAUnit = 600;
/// Set for the real tool, since nvcc and mpicc call compilers themselves.
constexpr const char *insideRecordedCall = "HIPSHIFT_INSIDE_RECORDED_CALL";

/// A question about the compiler, or a trial of it, whose answer the build needs.
bool isProbe(const RecordedCall &call, const fs::path &site) {
  const Arguments inputs = call.inputs();
  const auto isScratch = [](std::string_view path) {
    return std::ranges::any_of(
        std::array{"/CMakeScratch", "/CMakeTmp", "/CompilerId", "conftest", "meson-private"},
        [&](const char *part) { return contains(path, part); });
  };
  return call.has({"-E", "-", "-###"}) || isScratch(call.folder.native()) ||
         std::ranges::any_of(inputs, isScratch) ||
         std::ranges::none_of(inputs, [&](const std::string &input) {
           return liesIn((call.folder / input).lexically_normal(), site) && fs::exists(call.folder / input);
         });
}

bool touchesGpu(const RecordedCall &call) {
  const auto isGpuLibrary = [](const std::string &name) {
    return rules::buildRules().library(name) != nullptr ||
           std::ranges::count(rules::buildRules().libraries, name, &rules::GpuLibrary::hip) > 0;
  };
  return call.tool() == "nvcc" || call.has({"--hip-link"}) ||
         std::ranges::any_of(call.libraries(), isGpuLibrary) ||
         std::ranges::any_of(call.sources(), &RecordedCall::Source::isGpuCode);
}

std::vector<fs::path> outputsOf(const RecordedCall &call) {
  for (const std::string &argument : call.arguments)
    if (argument.starts_with("-o") && !argument.starts_with("-openmp") && !argument.starts_with("-odir"))
      return {argument == "-o" ? call.valueOf("-o").value_or("")
                               : argument.substr(argument[2] == '=' ? 3 : 2)};
  if (call.links())
    return {"a.out"};
  std::vector<fs::path> outputs;
  if (!call.onlyListsHeaders())
    for (const fs::path input : call.inputs())
      outputs.push_back(input.filename().replace_extension(call.has({"-ptx", "--ptx"}) ? ".ptx" : ".o"));
  return outputs;
}

void leaveEmptyOutputs(const RecordedCall &call, const fs::path &folder) {
  if (const std::optional<std::string> headerList = call.valueOf("-MF"))
    writeFile(*headerList, "");
  for (const fs::path &output : outputsOf(call)) {
    if (output.empty() || !liesIn(fs::weakly_canonical(call.folder / output), folder.parent_path()))
      continue;
    if (call.links() && !call.has({"-shared", "--shared"}))
      writeFile(
          output,
          fmt::format("#!/bin/sh\n{}\n",
                      touchesGpu(call) ? "" : shellCommand({"touch", folder / recording::programWasRun})),
          fs::perms::owner_all);
    else
      writeFile(output, isOneOf(output.extension().native(), {".o", ".obj"})
                            ? readFile(folder / recording::emptyObject)
                            : "");
  }
}

/// Clang's driver alone can tell whether it takes the options, and the preprocessor whether host code finds
/// HIP's headers and names its platform. Other headers may be missing only because the build is pretended.
ProcessResult checkCommand(const RecordedCall &call, Arguments real) {
  if (touchesGpu(call)) {
    const ProcessResult driver = runProcess({.arguments = real + Arguments{"-###"}});
    return driver.succeeded() ? ProcessResult() : driver;
  }
  if (call.sources().empty() || call.onlyListsHeaders())
    return {};
  ProcessResult preprocessor =
      runProcess({.arguments = std::move(real) + Arguments{"-E"}, .secondsAllowed = secondsForAUnit});
  const std::string_view said = preprocessor.err;
  const bool isAboutHip = contains(said, "__HIP_PLATFORM_") || contains(said, "fatal error: hip") ||
                          contains(said, "fatal error: 'hip");
  preprocessor.out.clear();
  return !preprocessor.succeeded() && isAboutHip ? preprocessor : ProcessResult();
}

ProcessResult buildForCheck(const RecordedCall &call, Arguments real, const fs::path &folder) {
  const std::vector<RecordedCall::Source> sources = call.sources();
  if (std::ranges::any_of(sources, &RecordedCall::Source::isGpuCode) && contains(call.tool(), "clang"))
    real = real + port::kernelRemarkOptions();
  const Command command{.arguments = std::move(real), .secondsAllowed = secondsForAUnit};
  // MPI's wrappers and Fortran's modules hide what a compilation depends on.
  return call.has({"-c"}) && sources.size() == 1 && !call.tool().starts_with("mpi")
             ? cache::compileOnce(command, readFile(folder / recording::listing))
             : runProcess(command);
}

} // namespace

Arguments recorderFor(const fs::path &folder, Effort effort, const std::string &tool, const fs::path &real) {
  return {installedPath("bin/hipshift"),
          std::string(recorderCommand),
          folder,
          std::to_string(static_cast<int>(effort)),
          tool,
          real};
}

int runRecorder(const Arguments &arguments) {
  constexpr std::size_t fixed = 4;
  if (arguments.size() < fixed || !isOneOf(arguments[1], {"0", "1", "2", "3"}))
    throw badInput("{} is only for the builds that hipshift starts", recorderCommand);
  const fs::path folder = arguments[0];
  const auto effort = static_cast<Effort>(arguments[1].front() - '0');
  const Arguments given(arguments.begin() + fixed, arguments.end());
  Arguments real = Arguments{arguments[3]} + given;
  RecordedCall call{fs::current_path(), Arguments{arguments[2]} + buildfile::withResponseFiles(given, true)};
  if (real.front().empty()) {
    call.store(folder / recording::calls);
    return 0;
  }
  const bool isNested = !environmentVariable(insideRecordedCall).empty();
  ::setenv(insideRecordedCall, "1", 1);
  if (isNested || isProbe(call, folder.parent_path()))
    becomeProcess(real);

  if (effort == Effort::Build) {
    call.result = buildForCheck(call, real, folder);
  } else if (effort == Effort::BuildHostCode && !touchesGpu(call)) {
    if (call.links())
      real.emplace_back("-Wl,--unresolved-symbols=ignore-all");
    call.result = runProcess({.arguments = real, .secondsAllowed = secondsForAUnit});
  } else {
    if (effort == Effort::CheckCommands && !call.links())
      call.result = checkCommand(call, real);
    leaveEmptyOutputs(call, folder);
  }
  fmt::print("{}", call.result.out);
  fmt::print(stderr, "{}", port::withoutRemarks(call.result.err));
  call.store(folder / recording::calls);
  return call.result.status;
}

} // namespace hipshift::build
