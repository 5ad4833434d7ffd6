#include "verify/build/targets/nvcc_call.h"

#include "lib/project/project.h"
#include "lib/support/text.h"

namespace hipshift::build {
namespace {

using source::Language;

const std::map<std::string_view, Arguments> nvccForClang = {
    {"--genco", {"-fatbin"}},
    {"--hip-link", {}},
    {"-Wno-unknown-warning-option", {}},
    {"-ffp-contract=off", {"-fmad=false", "-Xcompiler=-ffp-contract=off"}},
    {"-fgpu-approx-transcendentals", {"--use_fast_math"}},
    {"-fgpu-default-stream=per-thread", {"--default-stream=per-thread"}},
    {"-fgpu-flush-denormals-to-zero", {"-ftz=true"}},
    {"-fgpu-rdc", {"-rdc=true"}},
    {"-fno-hip-fp32-correctly-rounded-divide-sqrt", {"-prec-div=false", "-prec-sqrt=false"}},
    {"-gline-tables-only", {"-lineinfo"}},
    {"-munsafe-fp-atomics", {}},
    {"-std=gnu17", {}},
};

std::string levelIn(std::string_view value) {
  const std::size_t underscore = value.find('_');
  return std::string(
      underscore == std::string_view::npos
          ? ""
          : value.substr(underscore + 1, value.find_first_of(",]\"", underscore) - underscore - 1));
}

bool isLinkerInput(const std::string &argument) {
  return !argument.starts_with('-') &&
         (argument.ends_with(".o") || argument.ends_with(".a") || contains(argument, ".so"));
}

} // namespace

NvccCall NvccCall::from(const Arguments &given) {
  NvccCall call;
  for (std::size_t index = 0; index < given.size(); ++index) {
    const std::string &argument = given[index];
    const std::size_t equals = argument.find('=');
    const std::string name = argument.substr(0, equals);
    const bool namesGpu =
        isOneOf(name, {"-arch", "--gpu-architecture", "-code", "--gpu-code", "-gencode", "--generate-code"});
    const bool isHostValue = index > 0 && isOneOf(given[index - 1], {"-Xcompiler", "-Xptxas"});
    if (isHostValue ||
        (!namesGpu && !isOneOf(name, {"-ccbin", "--compiler-bindir", "-cudart", "--cudart"}))) {
      // nvcc cannot read the headers of GCC 14's library as C++11.
      call.arguments.push_back(argument.ends_with("c++11") ? replaceAll(argument, "c++11", "c++14")
                                                           : argument);
      continue;
    }
    const std::string value = equals == std::string::npos && index + 1 < given.size()
                                  ? given[++index]
                                  : argument.substr(equals + 1);
    const auto order = [](const std::string &level) {
      return std::pair(level.find_last_of("0123456789"), level);
    };
    if (const std::string level = namesGpu ? levelIn(value) : "";
        !level.empty() && (call.lowestLevel.empty() || order(level) < order(call.lowestLevel)))
      call.lowestLevel = level;
  }
  return call;
}

NvccCall NvccCall::fromHipcc(const Arguments &given) {
  Arguments translated = {"-forward-unknown-to-host-compiler", "--extended-lambda",
                          "--expt-relaxed-constexpr"};
  bool compilesCxx = false;
  bool takesOtherFiles = false;
  for (std::size_t index = 0; index < given.size(); ++index) {
    const std::string &argument = given[index];
    const bool isInput =
        !argument.starts_with('-') && (index == 0 || !isOneOf(given[index - 1], {"-o", "-MT", "-MF"}));
    const Language language =
        isInput ? source::languageOf(argument).value_or(Language::Header) : Language::Header;
    compilesCxx = compilesCxx || (language != Language::Header && language != Language::C);
    takesOtherFiles = takesOtherFiles || language == Language::C || (isInput && isLinkerInput(argument));
    if (argument == "-x" && index + 1 < given.size())
      compilesCxx = given[++index] != "none" || compilesCxx;
    else if (argument == "-Xarch_host" && index + 1 < given.size())
      translated.push_back("-Xcompiler=" + given[++index]);
    else if (const auto known = nvccForClang.find(argument); known != nvccForClang.end())
      translated = std::move(translated) + known->second;
    else if (isInput && contains(argument, ".so."))
      translated.push_back("-Xlinker=" + argument);
    else if (argument.starts_with("-Wl,"))
      translated.push_back("-Xlinker=" + argument.substr(4));
    else if (!argument.starts_with("--offload-arch=") && !argument.starts_with("-D__HIP_PLATFORM_AMD__"))
      translated.push_back(replaceAll(argument, "-std=gnu++", "-std=c++"));
  }
  // nvcc's -x holds for every file of the command.
  return from(compilesCxx && !takesOtherFiles ? translated + Arguments{"-x", "cu"} : translated);
}

} // namespace hipshift::build
