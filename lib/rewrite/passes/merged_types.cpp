// CUresult and cudaError_t are both hipError_t, so two overloads would become one. The driver's gets its own
// name.
//   void check(CUresult)  ->  void checkDriver(hipError_t)
// CUdeviceptr is an integer, and hipDeviceptr_t on AMD a void pointer.
//   base + offset  ->  HIPSHIFT_BYTES(base) + offset

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <ranges>

namespace hipshift::rewrite::passes {
namespace {

/// Empty where the result may be meant as a pointer or as a number.
std::string_view macroFor(std::string_view operation) {
  if (isOneOf(operation, {"+", "-"}))
    return "HIPSHIFT_BYTES";
  if (isOneOf(operation, {"+=", "-="}))
    return "HIPSHIFT_BYTES_IN";
  if (operation == "to pointer")
    return "(hipDeviceptr_t)";
  return isOneOf(operation, {"%", ">>", "to integer"}) ? "HIPSHIFT_ADDRESS" : "";
}

} // namespace

void mergedTypes(FileRewrite &rewrite) {
  const auto runtimes = rewrite.observed(frontend::ObservationKind::RuntimeOverload);
  for (const auto &[name, seen] : rewrite.observed(frontend::ObservationKind::DriverOverload)) {
    const std::string_view spelling = rewrite.tokens[name].text;
    // Such a function gives the status's name.
    if (runtimes.contains(name) && seen->text == "const char *")
      rewrite.report(
          "unchecked", name,
          fmt::format(
              "CUresult and cudaError_t are one type in HIP, so this always calls the '{}' for cudaError_t",
              spelling),
          "Nothing, if the two overloads only name or describe the error.");
    else if (runtimes.contains(name))
      rewrite.report(
          "merged-types", name,
          fmt::format("'{}' is called here with both CUresult and cudaError_t, which are one type in HIP",
                      spelling));
    else
      rewrite.replace(name, fmt::format("{}Driver", spelling));
  }
  // Backwards, so that of two expressions that start at one token the outer is wrapped first.
  const auto operands = rewrite.observed(frontend::ObservationKind::DevicePointerArithmetic);
  for (const auto &[first, seen] : operands | std::views::reverse) {
    const std::optional<source::TokenIndex> last = rewrite.tokens.tokenAt(seen->last);
    if (const std::string_view macro = macroFor(seen->text); last && !macro.empty()) {
      rewrite.wrap({first, *last + 1}, fmt::format("{}(", macro), ")");
      rewrite.require("driver.h");
    } else {
      rewrite.report("merged-types", first,
                     "CUdeviceptr is an integer, and hipDeviceptr_t on AMD is a void pointer",
                     "Compute with a uintptr_t, and convert the result to hipDeviceptr_t.");
    }
  }
}

} // namespace hipshift::rewrite::passes
