// CUresult and cudaError_t are both hipError_t, so two overloads would become one. The driver's gets its own
// name.
//   void check(CUresult)  ->  void checkDriver(hipError_t)

#include "lib/rewrite/passes.h"

#include <fmt/format.h>

namespace hipshift::passes {

void mergedTypes(FileRewrite &rewrite) {
  const auto runtimes = rewrite.observed(ObservationKind::RuntimeOverload);
  for (const auto &[name, seen] : rewrite.observed(ObservationKind::DriverOverload)) {
    const std::string_view spelling = rewrite.tokens[name].text;
    if (runtimes.contains(name))
      rewrite.report(
          "merged-types", name,
          fmt::format("'{}' is called here with both CUresult and cudaError_t, which are one type in HIP",
                      spelling));
    else
      rewrite.replace(name, fmt::format("{}Driver", spelling));
  }
  for (const auto &[operation, seen] : rewrite.observed(ObservationKind::DevicePointerArithmetic))
    rewrite.report("merged-types", operation,
                   "CUdeviceptr is an integer, and hipDeviceptr_t on AMD is a void pointer",
                   "Compute with a char pointer or a uintptr_t, and convert the result to hipDeviceptr_t.");
}

} // namespace hipshift::passes
