// HIP names a device variable through HIP_SYMBOL, without which a build for NVIDIA passes its value.
//   cudaMemcpyToSymbol(table, host, n)  ->  hipMemcpyToSymbol(HIP_SYMBOL(table), host, n)

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

/// Whether the call passes an address, as the C interface does, and not the variable itself.
bool passesAddress(const FileRewrite &rewrite, const source::Call &call, std::size_t position) {
  const auto use = rewrite.facts.names.find(rewrite.tokens[call.name].offset);
  if (use != rewrite.facts.names.end() && !use->second.signatures.empty())
    return !contains(*use->second.signatures.begin(), "&");
  const source::TokenRange argument = call.arguments[position];
  return rewrite.tokens[argument.first] == "&" ||
         source::mentions(rewrite.tokens, argument, {"void", "char"});
}

} // namespace

void symbolArguments(FileRewrite &rewrite) {
  // With a default stream for each thread, HIP's macros lead past the overloads that take a variable.
  if (std::ranges::count(rewrite.file.flags, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM") > 0 &&
      !rewrite.callsWithArgument(rules::cudaFacts().symbolArguments).empty())
    rewrite.require("per_thread.h");
  for (const auto &[call, position] : rewrite.callsWithArgument(rules::cudaFacts().symbolArguments))
    if (const source::TokenRange symbol = call.arguments[position];
        symbol.size() > 0 && !source::mentions(rewrite.tokens, symbol, {"HIP_SYMBOL"}) &&
        !passesAddress(rewrite, call, position)) {
      // The macro would take a comma in template arguments for its own.
      const bool hasComma = source::mentions(rewrite.tokens, symbol, {","});
      // HIP's functions for graphs take only addresses.
      if (contains(rewrite.tokens[call.name].text, "Graph"))
        rewrite.wrap(symbol, "&", "");
      else if (!rewrite.project.keepsCuda)
        rewrite.wrap(symbol, hasComma ? "HIP_SYMBOL((" : "HIP_SYMBOL(", hasComma ? "))" : ")");
    }
}

} // namespace hipshift::rewrite::passes
