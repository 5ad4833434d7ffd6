#include "tools/generate-rules/emulator_lists.h"

#include "lib/frontend/declarations.h"
#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/llvm.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace hipshift::generator {
namespace {

struct Runtime {
  std::string prefix;
  std::string macro;
  std::vector<std::string> headers;
  /// No header for the host declares these.
  std::vector<std::string> calledByCompiler;
};

Runtime runtimeNamed(std::string_view api) {
  if (api == "cuda")
    return {"cu", "CUDA_ENABLE_DEPRECATED", {"cuda_runtime_api.h", "cuda.h"}, {}};
  if (api != "hip")
    throw badInput("there is no emulator for '{}'; choose cuda or hip", api);
  return {"hip",
          "__HIP_PLATFORM_AMD__",
          {"hip/hip_runtime.h", "hip/hip_ext.h", "hip/hiprtc.h", "hip/hip_gl_interop.h"},
          {"__hipRegisterTexture", "__hipRegisterSurface"}};
}

std::set<std::string> importedFunctions(const frontend::Declarations &declared, const std::string &prefix) {
  std::set<std::string> names;
  // The C library has cuserid.
  for (const auto &[name, declaration] : declared)
    if (declaration.isImported && name.starts_with(prefix) && name != toLower(name))
      names.insert(name);
  return names;
}

/// Of two names for one error, a program prints the first.
std::string errorTable(const frontend::Declarations &declared, const std::string &type) {
  std::map<std::size_t, std::string> byOrder;
  for (const auto &[name, value] : declared.at(type).enumerators)
    byOrder[declared.at(name).order] = name;
  std::string table;
  for (const auto &[order, name] : byOrder)
    table += fmt::format("{{{0}, \"{0}\"}},\n", name);
  return table;
}

} // namespace

std::map<std::string, std::string> emulatorLists(std::string_view api, const fs::path &includeFolder) {
  const Runtime runtime = runtimeNamed(api);
  const auto declaredWith = [&](const std::string &macro) {
    Arguments command =
        toolchain::compileWith(toolchain::findClang()) + Arguments{"-x", "c++", "-w", "-D" + macro};
    // Naming /usr/include again would move it ahead of the C++ library's headers.
    if (includeFolder != "/usr/include")
      command = command + Arguments{"-isystem", includeFolder};
    return frontend::listDeclarations(command, runtime.headers);
  };
  const frontend::Declarations declared = declaredWith(runtime.macro);
  std::set<std::string> functions = importedFunctions(declared, runtime.prefix);
  functions.insert(runtime.calledByCompiler.begin(), runtime.calledByCompiler.end());

  // The plain functions' one default stream orders more than one for each thread would.
  std::string aliases;
  if (api == "cuda") {
    std::set<std::string> perThread =
        importedFunctions(declaredWith("CUDA_API_PER_THREAD_DEFAULT_STREAM"), runtime.prefix);
    perThread.insert("__cudaLaunchKernel_ptsz");
    for (const std::string &name : perThread)
      if (name.ends_with("_ptds") || name.ends_with("_ptsz")) {
        const std::string plain = name.substr(0, name.rfind('_'));
        aliases += fmt::format("--defsym={}={}\n", name, plain);
        functions.erase(name);
        functions.insert(plain);
      }
  }

  std::string stops = "#include \"lib/emulator/stop.h\"\n";
  for (const std::string &name : functions)
    stops += fmt::format(
        "extern \"C\" [[gnu::weak]] void {0}() {{ hipshift::emulator::stopAtUnsupported(\"{0}\"); }}\n",
        name);
  return {{"unimplemented.cpp", stops},
          {"error_names.inc", errorTable(declared, std::string(api) + "Error_t")},
          {"driver_error_names.inc", api == "cuda" ? errorTable(declared, "CUresult") : ""},
          {"aliases", aliases}};
}

} // namespace hipshift::generator
