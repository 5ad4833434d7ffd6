#include "tools/generate-rules/generator.h"

#include "lib/frontend/invocations.h"
#include "lib/support/text.h"
#include "lib/toolchain/cuda.h"
#include "lib/toolchain/rocm.h"
#include "tools/generate-rules/library_pairing.h"
#include "tools/generate-rules/pairing.h"

#include <fmt/format.h>

#include "tools/generate-rules/rocm_changes.h"
#include <algorithm>
#include <array>

namespace hipshift::generator {
namespace {

using frontend::Declarations;
using frontend::Side;
using rules::RuleSet;

const std::vector<std::string> cudaHeaders = {"cuda_runtime.h",  "cuda.h",      "cuda_profiler_api.h",
                                              "cudaProfiler.h",  "cuda_fp16.h", "cuda_bf16.h",
                                              "math_constants.h"};
const std::vector<std::string> hipHeaders = {"hip/hip_runtime.h", "hip/hip_fp16.h", "hip/hip_bf16.h",
                                             "hip/hip_math_constants.h"};

/// Reserved names are the headers' own, except the device functions and types, and the include guards.
bool isInternal(const std::string &name, const frontend::Declaration &declaration) {
  const std::string header = declaration.header.filename().string();
  if (declaration.isIncludeGuard)
    return header.starts_with("__clang");
  if (name.ends_with("_ptsz") || name == "IF_DEVICE_OR_CUDACC")
    return true;
  if (!name.starts_with('_'))
    return false;
  if (name.starts_with("__nv_"))
    return !contains(name, "bfloat") && !name.starts_with("__nv_half");
  const auto has = [&](std::string_view part) { return contains(name, part); };
  return declaration.kind != frontend::DeclarationKind::Function ||
         std::ranges::any_of(std::array{"__nvvm", "internal", "_impl", "simpl_", "cuda", "Atomic",
                                        "__bool2mask", "__match32", "__match64"},
                             has);
}

/// The library that a declaration belongs to; empty for what is not part of CUDA's interface.
std::string libraryOf(const std::string &name, const frontend::Declaration &declaration,
                      const fs::path &cudaInclude) {
  const std::string header = declaration.header.filename().string();
  // In Clang's CUDA mode its own headers declare many of the device functions.
  const bool isClangs = header.starts_with("__clang_cuda");
  if (header.empty() || (!isClangs && !isWithin(declaration.header, cudaInclude)) ||
      header.starts_with("curand") || declaration.header.parent_path().filename() == "detail" ||
      isInternal(name, declaration))
    return {};
  if (isOneOf(header, {"cuda.h", "cudaProfiler.h"}))
    return "driver";
  const bool isDeviceHeader =
      isClangs || contains(header, "fp16") || contains(header, "bf16") || header.starts_with("math_");
  return isDeviceHeader || declaration.isDeviceOnly ? "device" : "runtime";
}

RuleFile::Table listReserved(const Declarations &cuda, const Declarations &hip) {
  const fs::path hipInclude = toolchain::Rocm::find().root / "include/hip";
  RuleFile::Table reserved;
  for (const auto &[name, declaration] : hip)
    if (!cuda.contains(name) && !name.starts_with('_') && !declaration.isIncludeGuard &&
        !declaration.header.empty() && isWithin(declaration.header, hipInclude))
      reserved[name] = {.hip =
                            declaration.kind == frontend::DeclarationKind::Macro ? "macro" : "declaration"};
  return reserved;
}

/// By library.
using RuleFiles = std::map<std::string, RuleFile>;

struct PairedHeaders {
  RuleFiles files;
  Declarations hip;
};

PairedHeaders pairRuntime(const RuleSet &written) {
  const toolchain::CudaToolkit toolkit = toolchain::CudaToolkit::find();
  Declarations cuda = frontend::listDeclarations(frontend::cudaParseCommand(Side::Device), cudaHeaders);
  cuda.merge(frontend::listDeclarations(frontend::cudaParseCommand(Side::Host), cudaHeaders));
  const Declarations hip = frontend::listDeclarations(frontend::hipParseCommand(Side::Device), hipHeaders);
  RuleFiles files;
  files["runtime"].reserved = listReserved(cuda, hip);
  std::map<std::string, std::string> libraries;
  for (const auto &[name, declaration] : cuda)
    libraries[name] = libraryOf(name, declaration, toolkit.includeFolder);
  std::erase_if(cuda, [&](const auto &entry) { return libraries[entry.first].empty(); });

  const RuleSet rules = pairDeclarations(cuda, hip, written);
  for (const auto &[name, rule] : rules.names)
    files[libraries[name]].names[name] = rule;
  for (const auto &[member, rule] : rules.members)
    files[libraries[std::string(split(member, '.').front())]].members[member] = rule;
  return {files, hip};
}

void addLibraries(PairedHeaders &paired, const RuleSet &written) {
  RuleFiles &files = paired.files;
  const std::vector<Library> libraries = describedLibraries();
  const auto [cuda, hip] = declarationsOf(libraries);
  const Translate translate = [&](const std::string &name) {
    if (const rules::Rule *rule = written.name(name))
      return rule->hip;
    for (const auto &[library, file] : files)
      if (const auto found = file.names.find(name); found != file.names.end())
        return found->second.hip;
    return name;
  };
  for (const Library &library : libraries)
    files[library.name] = pairLibrary(library, cuda, hip, written, translate);
  paired.hip.insert(hip.begin(), hip.end());
}

PairedHeaders pairEverything() {
  RuleSet written;
  written.loadFolder(rules::rulesFolder() / "written");
  PairedHeaders paired = pairRuntime(written);
  addLibraries(paired, written);
  return paired;
}

} // namespace

LibraryDeclarations declarationsOf(const std::vector<Library> &libraries) {
  std::vector<std::string> cudaIncludes;
  std::vector<std::string> hipIncludes;
  std::set<std::string> cudaNamespaces;
  std::set<std::string> hipNamespaces;
  for (const Library &library : libraries) {
    cudaIncludes.insert(cudaIncludes.end(), library.cudaHeaders.begin(), library.cudaHeaders.end());
    hipIncludes.insert(hipIncludes.end(), library.hipHeaders.begin(), library.hipHeaders.end());
    for (const auto &[cuda, hip] : library.namespaces) {
      cudaNamespaces.insert(cuda);
      hipNamespaces.insert(hip);
    }
  }
  return {.cuda = frontend::listDeclarations(frontend::cudaParseCommand(Side::Host), cudaIncludes,
                                             cudaNamespaces),
          .hip = frontend::listDeclarations(frontend::hipParseCommand(Side::Host) +
                                                Arguments{"-I", rules::rulesFolder() / "support"},
                                            hipIncludes, hipNamespaces)};
}

std::map<std::string, std::string> generateRuleFiles() {
  std::map<std::string, std::string> texts;
  const toolchain::Rocm rocm = toolchain::Rocm::find();
  const rules::RocmVersion version{rocm.major, rocm.minor};
  const PairedHeaders paired = pairEverything();
  for (const auto &[library, file] : paired.files) {
    const std::string name = library + ".toml";
    if (version == rules::oldestRocm) {
      texts[name] = file.format(library);
      continue;
    }
    RuleSet oldest;
    oldest.load(rules::rulesFolder() / "generated" / name);
    // A library that has not changed gets a file too, which says what it was checked against.
    texts["newest-rocm/" + name] = changesIn(version, paired.hip, file, oldest).format(library);
  }
  return texts;
}

std::map<std::string, std::string> generateNewerRuleFiles() {
  const RuleFiles files = pairEverything().files;
  RuleSet known;
  for (const auto &[library, file] : files)
    known.load(rules::rulesFolder() / "generated" / (library + ".toml"));
  std::map<std::string, std::string> texts;
  for (const auto &[library, file] : files) {
    RuleFile added{.names = file.names};
    std::erase_if(added.names, [&](const auto &entry) { return known.name(entry.first) != nullptr; });
    if (!added.names.empty())
      texts[fmt::format("{}-cuda{}.toml", library, toolchain::CudaToolkit::find().major)] =
          added.format(library);
  }
  return texts;
}

} // namespace hipshift::generator
