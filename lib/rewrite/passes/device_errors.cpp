// CUDA has cudaGetErrorString and cudaGetErrorName in device code too, and HIP only on the host.

#include "lib/rewrite/passes/passes.h"
#include "lib/source/statements.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

bool isInDeviceFunction(const source::TokenizedText &tokens, source::TokenIndex index) {
  const std::optional<source::FunctionBody> function = source::enclosingFunction(tokens, index);
  source::TokenIndex start = function ? function->name : 0;
  while (start > 0 && !isOneOf(tokens[start - 1].text, {";", "{", "}"}))
    --start;
  return function && source::mentions(tokens, {start, function->body.first}, {"__device__", "__global__"});
}

} // namespace

void deviceErrors(FileRewrite &rewrite) {
  for (const source::Call &call : rewrite.callsTo({"cudaGetErrorString", "cudaGetErrorName"}))
    if (isInDeviceFunction(rewrite.tokens, call.name))
      rewrite.require("device_errors.h");
}

} // namespace hipshift::rewrite::passes
