// HIP lacks a few overloads of CUDA's atomics and maths. A file gets the header that adds them only if it
// calls one. Some of HIP's half-precision operators differ from CUDA's, and an operator has no name to
// change.

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

bool hipLacks(std::string_view signature) {
  return std::ranges::any_of(std::array{"(unsigned short *", "(long long *", "(float2 *", "(float4 *"},
                             [signature](std::string_view first) { return contains(signature, first); });
}

bool callsStdPrintfOnDevice(const FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  for (source::TokenIndex index = 0; index < tokens.size(); ++index)
    if (tokens[index] == "printf" && tokens[index - 2] == "std" &&
        std::ranges::any_of(rewrite.view.facts.code.functions, [&](const auto &function) {
          return function.second.span.source == rewrite.index &&
                 function.second.span.holds(tokens[index].offset);
        }))
      return true;
  return false;
}

} // namespace

void missingOverloads(FileRewrite &rewrite) {
  for (const source::Call &call :
       rewrite.callsTo({"atomicAdd", "atomicAnd", "atomicCAS", "atomicOr", "atomicXor"}))
    if (const auto use = rewrite.facts.names.find(rewrite.tokens[call.name].offset);
        use != rewrite.facts.names.end() && std::ranges::any_of(use->second.signatures, hipLacks))
      rewrite.require("atomics.h");

  if (callsStdPrintfOnDevice(rewrite))
    rewrite.require("std_printf.h");

  for (const auto &[call, seen] : rewrite.observed(frontend::ObservationKind::HostMath))
    if (contains(seen->text, "inv") || seen->text.starts_with("erfcx") || seen->text.starts_with("sincos"))
      rewrite.report("unmapped-name", call, fmt::format("HIP has '{}' only on the device", seen->text));
    else
      rewrite.require("host_math.h");

  for (const auto &[comparison, seen] : rewrite.observed(frontend::ObservationKind::HalfComparison)) {
    const std::string_view spelling = rewrite.tokens[comparison].text;
    if (seen->text == "__nv_bfloat162")
      rewrite.report("vector-operator", comparison,
                     fmt::format("HIP's {} on bfloat162 compares other elements than CUDA's", spelling),
                     "Use __hblt2, __hble2, __hbgt2 or __hbge2.");
    else if (seen->text.starts_with("__half") && spelling.ends_with('='))
      rewrite.report("half-comparison", comparison,
                     fmt::format("HIP's {} on halves is true for NaN", spelling));
  }
}

} // namespace hipshift::rewrite::passes
