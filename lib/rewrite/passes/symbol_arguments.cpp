// HIP names a device variable through HIP_SYMBOL, without which a build for NVIDIA passes its value.
//   cudaMemcpyToSymbol(table, host, n)  ->  hipMemcpyToSymbol(HIP_SYMBOL(table), host, n)

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::passes {
namespace {

/// Whether the call passes an address, as the C interface does, and not the variable itself.
bool passesAddress(const FileRewrite &rewrite, const Call &call, std::size_t position) {
  const auto use = rewrite.facts.names.find(rewrite.tokens[call.name].offset);
  if (use != rewrite.facts.names.end() && !use->second.signatures.empty())
    return !contains(*use->second.signatures.begin(), "&");
  const TokenRange argument = call.arguments[position];
  return rewrite.tokens[argument.first] == "&" || mentions(rewrite.tokens, argument, {"void", "char"});
}

void wrapSymbols(FileRewrite &rewrite, std::size_t position,
                 std::initializer_list<std::string_view> functions) {
  for (const Call &call : rewrite.callsTo(functions))
    if (position < call.arguments.size() && call.arguments[position].size() > 0 &&
        !mentions(rewrite.tokens, call.arguments[position], {"HIP_SYMBOL"}) &&
        !passesAddress(rewrite, call, position))
      rewrite.wrap(call.arguments[position], "HIP_SYMBOL(", ")");
}

} // namespace

void symbolArguments(FileRewrite &rewrite) {
  wrapSymbols(rewrite, 0, {"cudaMemcpyToSymbol", "cudaMemcpyToSymbolAsync"});
  wrapSymbols(rewrite, 1,
              {"cudaMemcpyFromSymbol", "cudaMemcpyFromSymbolAsync", "cudaGetSymbolAddress",
               "cudaGetSymbolSize", "cudaGraphMemcpyNodeSetParamsToSymbol"});
  wrapSymbols(rewrite, 2,
              {"cudaGraphMemcpyNodeSetParamsFromSymbol", "cudaGraphExecMemcpyNodeSetParamsToSymbol"});
  wrapSymbols(rewrite, 3, {"cudaGraphExecMemcpyNodeSetParamsFromSymbol"});
  wrapSymbols(rewrite, 4, {"cudaGraphAddMemcpyNodeToSymbol"});
  wrapSymbols(rewrite, 5, {"cudaGraphAddMemcpyNodeFromSymbol"});
}

} // namespace hipshift::passes
