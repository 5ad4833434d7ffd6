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

frontend::Declarations declaredIn(std::string_view folders, const std::string &macro,
                                  const Arguments &headers) {
  Arguments command =
      toolchain::compileWith(toolchain::findClang()) + Arguments{"-x", "c++", "-w", "-D" + macro};
  // Naming /usr/include again would move it ahead of the C++ library's headers.
  for (const std::string_view folder : split(folders, ':'))
    if (folder != "/usr/include")
      command = command + Arguments{"-isystem", std::string(folder)};
  return frontend::listDeclarations(command, headers);
}

std::string stopsFor(const std::set<std::string> &functions, std::string_view header, std::string_view stop) {
  std::string stops = fmt::format("#include \"lib/emulator/{}\"\n", header);
  for (const std::string &name : functions)
    stops += fmt::format("extern \"C\" [[gnu::weak]] void {0}() {{ hipshift::emulator::{1}(\"{0}\"); }}\n",
                         name, stop);
  return stops;
}

std::map<std::string, std::string> libraryLists(bool isCuda, std::string_view folders) {
  Arguments headers = isCuda
                          ? Arguments{"cublasXt.h",   "cublasLt.h",
                                      "cufftXt.h",    "cufftw.h",
                                      "curand.h",     "cusparse.h",
                                      "cusolverDn.h", "cusolverSp.h",
                                      "cusolverRf.h", "cusolverSp_LOWLEVEL_PREVIEW.h",
                                      "nccl.h"}
                          : Arguments{"hipblas/hipblas.h",     "hipblaslt/hipblaslt.h", "hipfft/hipfft.h",
                                      "hipfft/hipfftXt.h",     "hipfft/hipfftw.h",      "hiprand/hiprand.h",
                                      "hipsparse/hipsparse.h", "hipsolver/hipsolver.h", "rccl/rccl.h"};
  if (std::ranges::none_of(split(folders, ':'),
                           [&](const fs::path &folder) { return fs::exists(folder / headers.back()); }))
    headers.pop_back();
  const std::string vendor = isCuda ? "cu" : "hip";
  std::set<std::string> functions;
  std::string aliases;
  for (const auto &[name, declaration] :
       declaredIn(folders, isCuda ? "CUDA" : "__HIP_PLATFORM_AMD__", headers))
    for (const std::string &prefix : {vendor + "blas", vendor + "fft", vendor + "rand", vendor + "sparse",
                                      vendor + "solver", std::string("nccl"), std::string("fftw")})
      if (declaration.isImported && name.starts_with(prefix))
        functions.insert(name);
  // ROCm 6 has those with hipComplex and hipDataType under other names, as hipblasCgemm_v2_64.
  for (const std::string &name : functions)
    if (const bool isWide = name.ends_with("_64");
        name.starts_with("hipblas") && !name.starts_with("hipblasLt"))
      aliases += fmt::format("--defsym={}_v2{}={}\n", name.substr(0, name.size() - (isWide ? 3 : 0)),
                             isWide ? "_64" : "", name);
  return {{"unimplemented.cpp", stopsFor(functions, "libraries/numbers/services.h", "libraries::lack")},
          {"aliases", aliases}};
}

} // namespace

std::map<std::string, std::string> emulatorLists(std::string_view api, const fs::path &includeFolder) {
  if (api.ends_with("-libraries"))
    return libraryLists(api.starts_with("cuda"), includeFolder.native());
  const Runtime runtime = runtimeNamed(api);
  const auto declaredWith = [&](const std::string &macro) {
    return declaredIn(includeFolder.native(), macro, runtime.headers);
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

  return {{"unimplemented.cpp", stopsFor(functions, "stop.h", "stopAtUnsupported")},
          {"error_names.inc", errorTable(declared, std::string(api) + "Error_t")},
          {"driver_error_names.inc", api == "cuda" ? errorTable(declared, "CUresult") : ""},
          {"aliases", aliases}};
}

} // namespace hipshift::generator
