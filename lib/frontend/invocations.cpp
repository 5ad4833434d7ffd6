#include "lib/frontend/invocations.h"

#include "lib/cache/cached_result.h"
#include "lib/project/kept_tree.h"
#include "lib/project/listing.h"
#include "lib/project/units.h"
#include "lib/rules/rules.h"
#include "lib/toolchain/cuda.h"
#include "lib/toolchain/llvm.h"
#include "lib/toolchain/python.h"
#include "lib/toolchain/search.h"

#include "lib/support/text.h"
#include <fmt/format.h>
#include <mutex>

namespace hipshift::frontend {
namespace {

const Arguments &clang() {
  static const Arguments command = toolchain::compileWith(toolchain::findClang());
  return command;
}

const toolchain::CudaToolkit &cuda() {
  static const toolchain::CudaToolkit toolkit = toolchain::CudaToolkit::find();
  return toolkit;
}

const toolchain::Rocm &rocm() {
  static const toolchain::Rocm installation = toolchain::Rocm::find();
  return installation;
}

const char *sideFlag(Side side) { return side == Side::Host ? "--cuda-host-only" : "--cuda-device-only"; }

Arguments hostLanguageFlags(source::Language language) {
  return {"-x", language == source::Language::C ? "c" : "c++"};
}

Arguments cudaHeaderFlags() {
  const fs::path &folder = cuda().includeFolder;
  // CUDA 13 keeps Thrust and CUB in a folder of their own.
  Arguments flags = {"-isystem", folder / "cccl"};
  if (folder == "/usr/include")
    return flags;
  // conda keeps the headers of cuDNN and NCCL apart from the toolkit's.
  return flags + Arguments{"-isystem", folder, "-idirafter", cuda().root / "include"};
}

/// Makes NCCL's header tell the version of the RCCL that the port is built with, if there is one.
const Arguments &rcclVersionFlags() {
  static const Arguments flags = [] {
    const std::optional<toolchain::Rocm> found = toolchain::Rocm::findIfAny();
    const fs::path header = found ? found->root / "include/rccl/rccl.h" : fs::path();
    const bool hasNccl =
        fs::exists(cuda().includeFolder / "nccl.h") || fs::exists(cuda().root / "include/nccl.h");
    return !hasNccl || !fs::exists(header)
               ? Arguments()
               : Arguments{"-I", rules::rulesFolder() / "parsing",
                           fmt::format("-DHIPSHIFT_RCCL_VERSION={}",
                                       toolchain::definedInteger(header, "NCCL_VERSION_CODE"))};
  }();
  return flags;
}

/// What PyTorch's build would pass, where it was not asked. The project's own flags follow.
Arguments pytorchFlags(const project::Project &project, const std::string &vendor) {
  if (!project.usesPyTorch || project.build || !toolchain::PyTorch::findIfAny())
    return {};
  const toolchain::PyTorch &pytorch = toolchain::PyTorch::find();
  static std::mutex mutex;
  static std::map<std::string, fs::path> added;
  const std::scoped_lock lock(mutex);
  if (!added.contains(vendor))
    added[vendor] = pytorch.addedHeaders(vendor);
  Arguments flags = {"-isystem", added[vendor], "-DTORCH_EXTENSION_NAME=extension",
                     "-DTORCH_API_INCLUDE_EXTENSION_H"};
  for (const fs::path &folder : pytorch.includeFolders)
    flags.insert(flags.end(), {"-isystem", folder});
  return flags;
}

/// `userFlags`, where a standard that nothing names is PyTorch's.
Arguments flagsWithPyTorch(const project::Project &project, std::size_t source, const std::string &vendor,
                           bool hasGnuExtensions = false) {
  const Arguments added = pytorchFlags(project, vendor);
  const std::string standard = added.empty() ? "c++17" : toolchain::PyTorch::find().standard;
  return added + project::userFlags(project, source,
                                    hasGnuExtensions ? replaceAll(standard, "c++", "gnu++") : standard);
}

} // namespace

Arguments cudaParseCommand(Side side, int level) {
  return clang() +
         Arguments{
             "-x", "cuda", sideFlag(side), fmt::format("--cuda-gpu-arch=sm_{}", level),
             fmt::format("-DHIPSHIFT_DEVICE_CODE_ARCH={}0", level), "--cuda-path=" + cuda().root.string(),
             "--no-cuda-version-check", "-nocudalib",
             // Which function <<<...>>> calls depends on this, and Clang passes it to the host side only.
             "-Xclang", fmt::format("-target-sdk-version={}.{}", cuda().major, cuda().minor),
             fmt::format("-D__CUDACC_VER_MAJOR__={}", cuda().major),
             fmt::format("-D__CUDACC_VER_MINOR__={}", cuda().minor), "-D__CUDACC_VER_BUILD__=0",
             // hipCUB has no markers, and a program may define their names for itself.
             "-DCCCL_DISABLE_NVTX", "-include", rules::rulesFolder() / "nvcc_prelude.h"} +
         cudaHeaderFlags();
}

Arguments hipParseCommand(Side side) {
  return clang() + Arguments{sideFlag(side), "-nogpulib"} + rocm().hipFlags(toolchain::defaultAmdChip);
}

Arguments parseCommandStart(const project::Project &project, std::size_t source, Side side, int level) {
  const project::SourceFile &file = project.sources[source];
  if (project::needsGpuCompiler(project, source))
    return file.isWrittenInHip ? hipParseCommand(side) : cudaParseCommand(side, level) + rcclVersionFlags();
  return clang() + hostLanguageFlags(file.language) +
         (file.isWrittenInHip ? rocm().hostFlags() : cudaHeaderFlags() + rcclVersionFlags());
}

Arguments parseFlags(const project::Project &project, std::size_t source) {
  // Where nothing names a standard, GCC has its extensions.
  return flagsWithPyTorch(project, source, "cuda", !project::needsGpuCompiler(project, source));
}

Arguments parseCommand(const project::Project &project, std::size_t source, Side side, int level) {
  return parseCommandStart(project, source, side, level) + project.includeFlags(source) +
         parseFlags(project, source) + toolchain::machineIncludePaths() +
         Arguments{project.sources[source].path};
}

Arguments amdCompileCommand(const toolchain::Rocm &rocm, const project::Project &project, std::size_t unit,
                            std::string_view chip, const fs::path &tree) {
  const project::SourceFile &file = project.sources[unit];
  Arguments language = project::needsGpuCompiler(project, unit)
                           ? rocm.hipFlags(chip)
                           : rocm.hostFlags() + hostLanguageFlags(file.language);
  if (project.usesOpenMp)
    language.emplace_back("-fopenmp");
  if (project.keepsCuda)
    language = project::amdSideFlags(tree.empty() ? project.root : tree) + language;
  return toolchain::compileWith(rocm.clang) + Arguments{"-O2"} + language + project.includeFlags(unit, tree) +
         flagsWithPyTorch(project, unit, "rocm") + toolchain::machineIncludePaths() +
         Arguments{"-c", tree.empty() ? file.path : tree / file.relative};
}

Arguments surroundingsOfParses(const project::Project &project) {
  return {cache::ownStamp(), project::listingOf(project), environmentVariable("CPATH"),
          environmentVariable("CPLUS_INCLUDE_PATH")};
}

} // namespace hipshift::frontend
