#include "verify/build/ask/recorded_build.h"

#include "lib/project/listing.h"
#include "lib/rules/build_rules.h"
#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/llvm.h"
#include "lib/toolchain/rocm.h"
#include "verify/build/stand_in.h"

#include <fmt/format.h>

#include <functional>

namespace hipshift::build {
namespace {

/// Also with a version, as g++-12.
bool isCompilerName(std::string_view name) {
  if (const std::size_t dash = name.rfind('-');
      dash != std::string_view::npos &&
      name.find_first_not_of("0123456789.", dash + 1) == std::string_view::npos)
    name = name.substr(0, dash);
  return isOneOf(name, {"cc", "c++", "gcc", "g++", "clang", "clang++", "amdclang", "amdclang++", "nvcc",
                        "gfortran", "mpicc", "mpicxx", "mpic++", "mpiCC", "mpif77", "mpif90", "mpifort"});
}

class Recording {
public:
  Recording(BuildSite &site, Effort effort, const std::string &listing) : site_(site), effort_(effort) {
    fs::create_directories(folder_ / recording::calls);
    writeFile(folder_ / recording::listing, listing);
    const ProcessResult compiler =
        runProcess({.arguments = {toolchain::findClang(), "-x", "c++", "-c", "/dev/null", "-o",
                                  folder_ / recording::emptyObject}});
    if (!compiler.succeeded())
      throw inconclusive("hipshift's Clang {}: {}", compiler.describeEnding(), compiler.err);
  }

  void add(const fs::path &script, const fs::path &real) const {
    writeFile(script,
              fmt::format("#!/bin/sh\nexec {} \"$@\"\n",
                          shellCommand(recorderFor(folder_, effort_, script.filename(), real))),
              fs::perms::owner_all);
  }

  /// Puts a recorder in `bin` for each compiler on the build's PATH, and for NVIDIA's other tools.
  void coverPath(const fs::path &bin) const {
    std::set<fs::path> covered;
    for (const fs::path folder : split(site_.environment.at("PATH"), ':')) {
      std::error_code missing;
      for (fs::path real : std::set<fs::path>(fs::directory_iterator(folder, missing), {})) {
        const fs::path name = real.filename();
        if (!isCompilerName(name.native()))
          continue;
        if (folder == "/usr/bin")
          site_.redirectProgram(real, bin / name);
        if (!covered.insert(name).second)
          continue;
        if (folder == bin) {
          fs::create_directories(folder_ / "real");
          fs::rename(bin / name, real = folder_ / "real" / name);
        }
        add(bin / name, real);
      }
    }
    for (const std::string &tool : rules::buildRules().tools)
      add(bin / tool, {});
  }

  void run(RecordedBuild &build, unsigned jobs) const {
    const auto succeeds = [&](const Arguments &command) {
      const ProcessResult result = site_.run(command);
      build.failure = result.succeeded() ? "" : describeBuildFailure(command, result);
      return result.succeeded();
    };
    if (Arguments command = site_.buildCommand(jobs);
        std::ranges::all_of(site_.preparation(), succeeds) && !command.empty()) {
      command.emplace_back("--keep-going");
      // A Makefile that is not safe in parallel gets a second chance to make what is left.
      if (!succeeds(command + Arguments{fmt::format("-j{}", jobs)}) && jobs > 1 &&
          std::erase(command, "--always-make") > 0)
        succeeds(command);
    }
    build.calls = RecordedCall::readAll(folder_ / recording::calls);
    const std::map<std::string, std::string> renamed = site_.renamedFiles();
    for (RecordedCall &call : build.calls)
      for (std::string &word : call.arguments)
        if (const auto copy = renamed.find((call.folder / word).lexically_normal()); copy != renamed.end())
          word = copy->second;
  }

  [[nodiscard]] bool programWasRun() const { return fs::exists(folder_ / recording::programWasRun); }

private:
  BuildSite &site_;
  Effort effort_;
  fs::path folder_ = site_.scratch->path() / "recording";
};

RecordedBuild recordWith(const project::Project &project, const BuildOptions &options, unsigned jobs,
                         Effort effort,
                         const std::function<void(BuildSite &, const Recording &)> &addCompilers) {
  RecordedBuild build{.site = std::make_unique<BuildSite>(project, options)};
  const Recording recording(*build.site, effort, project::listingOf(project));
  addCompilers(*build.site, recording);
  recording.run(build, jobs);
  if (effort != Effort::BuildHostCode && recording.programWasRun())
    return recordWith(project, options, jobs, Effort::BuildHostCode, addCompilers);
  return build;
}

} // namespace

RecordedBuild RecordedBuild::ofOriginal(const project::Project &project, const BuildOptions &options,
                                        unsigned jobs) {
  return recordWith(project, options, jobs, Effort::Pretend,
                    [&](BuildSite &site, const Recording &recording) {
                      site.environment =
                          createStandInToolchain(site.toolchain(), *makeTarget("cuda"), site.copy.root(), {});
                      site.redirectToolkit("cuda");
                      // Nothing is linked, so the libraries that this toolkit lacks need only be found.
                      for (const rules::GpuLibrary &library : rules::buildRules().libraries)
                        for (const std::string &name : library.cuda)
                          for (const char *ending : {".so", "_static.a"})
                            if (const fs::path file = site.toolchain() / "lib" / ("lib" + name + ending);
                                !fs::is_symlink(file) && !isOneOf(name, {"cuda", "cudart"}))
                              writeFile(file, "");
                      recording.coverPath(site.toolchain() / "bin");
                      site.pretend(PretendedGpu::nvidia(), jobs);
                    });
}

RecordedBuild RecordedBuild::ofPort(const project::Project &port, const BuildOptions &options, unsigned jobs,
                                    const std::string &chip, bool builds) {
  const toolchain::Rocm rocm = toolchain::Rocm::find();
  return recordWith(port, options, jobs, builds ? Effort::Build : Effort::CheckCommands,
                    [&](BuildSite &site, const Recording &recording) {
                      const fs::path bin = site.toolchain() / "bin";
                      const fs::path clang = site.toolchain() / "llvm/clang++";
                      site.environment = rocm.buildEnvironment();
                      const fs::path real = site.environment.contains("HIPCXX")
                                                ? fs::path(site.environment["HIPCXX"])
                                                : rocm.clang;
                      recording.coverPath(bin);
                      recording.add(bin / "nvcc", {});
                      recording.add(clang, real);
                      recording.add(clang.parent_path() / "clang", real.parent_path() / "clang");
                      linkBuildTools(bin);
                      site.environment["PATH"].insert(0, bin.string() + ":");
                      site.environment["HIPCXX"] = clang;
                      site.environment.insert({{"HIP_CLANG_PATH", clang.parent_path()},
                                               {"HIP_ARCH", chip},
                                               // As for the original.
                                               {"CMAKE_POLICY_VERSION_MINIMUM", "3.5"},
                                               {"MAKEFLAGS", ""},
                                               {"MAKELEVEL", ""}});
                      site.pretend(PretendedGpu::amd(rocm, chip), jobs);
                    });
}

std::set<std::string> RecordedBuild::commands() const {
  std::set<std::string> commands;
  for (const RecordedCall &call : calls)
    commands.insert(
        replaceAll(replaceAll(fmt::format("`{}` in {}", shellCommand(call.arguments), call.folder.string()),
                              site->copy.root().native(), "."),
                   site->scratch->path().native(), "..."));
  return commands;
}

} // namespace hipshift::build
