// CUDA declares min and max for every pair of arithmetic types, on the host too. HIP can be relied on only
// for two ints, and on the device for two of one type; the rest would be truncated to int, or be ambiguous.
//   min(bytes, limit)  ->  hipshift::min(bytes, limit)

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

/// `signature` is "T (A, B)", after "host " for a host function.
bool hipAgrees(std::string_view signature) {
  const bool onHost = signature.starts_with("host ");
  const std::string parameters = replaceAll(split(split(signature, '(').back(), ')').front(), "const ", "");
  const std::vector<std::string_view> types = split(parameters, ',');
  return trim(types.front()) == trim(types.back()) && (!onHost || types.front() == "int");
}

} // namespace

void minMax(FileRewrite &rewrite) {
  for (const source::Call &call : rewrite.callsTo({"min", "max"})) {
    const auto use = rewrite.facts.names.find(rewrite.tokens[call.name].offset);
    if (use == rewrite.facts.names.end() || use->second.program ||
        std::ranges::all_of(use->second.signatures, hipAgrees))
      continue;
    rewrite.replace(call.name, "hipshift::" + std::string(rewrite.tokens[call.name].text));
    rewrite.require("min_max.h");
  }
}

} // namespace hipshift::rewrite::passes
