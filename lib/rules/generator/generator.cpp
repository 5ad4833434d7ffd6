#include "lib/rules/generator/generator.h"

#include "base/text.h"
#include "lib/parse/invocations.h"
#include "lib/rules/generator/pairing.h"
#include "toolchain/cuda.h"
#include "toolchain/rocm.h"

#include <fmt/format.h>

#include <array>

namespace hipshift {
namespace {

const std::vector<std::string> cudaHeaders = {"cuda_runtime.h",  "cuda.h",      "cuda_profiler_api.h",
                                              "cudaProfiler.h",  "cuda_fp16.h", "cuda_bf16.h",
                                              "math_constants.h"};
const std::vector<std::string> hipHeaders = {"hip/hip_runtime.h", "hip/hip_fp16.h", "hip/hip_bf16.h",
                                             "hip/hip_math_constants.h"};

/// Reserved names are the headers' own, except the device functions and types, and the include guards.
bool isInternal(const std::string &name, const Declaration &declaration) {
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
  return declaration.kind != DeclarationKind::Function ||
         std::ranges::any_of(std::array{"__nvvm", "internal", "_impl", "simpl_", "cuda", "Atomic",
                                        "__bool2mask", "__match32", "__match64"},
                             has);
}

/// The library that a declaration belongs to; empty for what is not part of CUDA's interface.
std::string libraryOf(const std::string &name, const Declaration &declaration, const fs::path &cudaInclude) {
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

std::string formatRule(const std::string &key, const Rule &rule) {
  if (rule.isMapped())
    return fmt::format("{} = \"{}\"\n", key, rule.hip);
  return rule.advice.empty() ? key + " = {}\n"
                             : fmt::format("{} = {{ advice = \"{}\" }}\n", key, rule.advice);
}

std::string listReserved(const Declarations &cuda, const Declarations &hip) {
  const fs::path hipInclude = Rocm::find().root / "include/hip";
  std::string text;
  for (const auto &[name, declaration] : hip)
    if (!cuda.contains(name) && !name.starts_with('_') && !declaration.isIncludeGuard &&
        !declaration.header.empty() && isWithin(declaration.header, hipInclude))
      text += formatRule(name, {.hip = declaration.kind == DeclarationKind::Macro ? "macro" : "declaration"});
  return text;
}

} // namespace

std::map<std::string, std::string> generateRuleFiles() {
  const CudaToolkit toolkit = CudaToolkit::find();
  Declarations cuda = listDeclarations(cudaParseCommand(Side::Device), cudaHeaders);
  cuda.merge(listDeclarations(cudaParseCommand(Side::Host), cudaHeaders));
  const Declarations hip = listDeclarations(hipParseCommand(Side::Device), hipHeaders);
  const std::string reserved = listReserved(cuda, hip);
  std::map<std::string, std::string> libraries;
  for (const auto &[name, declaration] : cuda)
    libraries[name] = libraryOf(name, declaration, toolkit.includeFolder);
  std::erase_if(cuda, [&](const auto &entry) { return libraries[entry.first].empty(); });

  RuleSet written;
  written.loadFolder(rulesFolder() / "written");
  const RuleSet rules = pairDeclarations(cuda, hip, written);

  std::map<std::string, std::string> names;
  std::map<std::string, std::string> members;
  for (const auto &[name, rule] : rules.names)
    names[libraries[name]] += formatRule(name, rule);
  for (const auto &[member, rule] : rules.members)
    members[libraries[std::string(split(member, '.').front())]] += formatRule('"' + member + '"', rule);

  std::map<std::string, std::string> files;
  for (const auto &[library, text] : names)
    files[library + ".toml"] = fmt::format(
        "# Made by hipshift-generate-rules from the headers of {} and {}.\n"
        "# Corrections belong in ../written/.\nformat = 1\nlibrary = \"{}\"\n\n[names]\n{}\n[members]\n{}",
        toolkit.description(), Rocm::find().description(), library, text, members[library]);
  files["runtime.toml"] += "\n[reserved]\n" + reserved;
  return files;
}

} // namespace hipshift
