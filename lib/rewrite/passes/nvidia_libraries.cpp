// Renaming cannot port code that reaches NVIDIA's libraries by other means than calling their functions.

#include "base/text.h"
#include "lib/rewrite/passes.h"

#include <fmt/format.h>

namespace hipshift::passes {
namespace {

/// "libcuda.so.1" or "/usr/lib/libcublas.so", but not a message that mentions one.
bool namesLibraryFile(std::string_view literal) {
  const std::string_view file = split(split(literal, '/').back(), '"')[contains(literal, "/") ? 0 : 1];
  return contains(file, ".so") && !contains(literal, " ") &&
         isOneOf(split(file, '.').front(),
                 {"libcuda", "libcudart", "libcublas", "libcublasLt", "libcudnn", "libcufft", "libcurand",
                  "libcusolver", "libcusparse", "libnccl", "libnvrtc"});
}

} // namespace

void nvidiaLibraries(FileRewrite &rewrite) {
  const TokenizedText &tokens = rewrite.tokens;
  for (TokenIndex index = 0; index < tokens.size(); ++index)
    if (tokens[index].kind == TokenKind::String && namesLibraryFile(tokens[index].text) &&
        !isForNvidiaOnly(tokens, index))
      rewrite.report("nvidia-library", index, fmt::format("{} is NVIDIA's library", tokens[index].text));
  for (const auto &[name, seen] : rewrite.observed(ObservationKind::DefinedVendorFunction))
    rewrite.report("nvidia-library", name,
                   fmt::format("the program defines CUDA's function '{}'", seen->text));
  for (const auto &[name, seen] : rewrite.observed(ObservationKind::FunctionAddress))
    if (rewrite.rules.calls.contains(fmt::format("{}/{}", tokens[name].text, seen->text)))
      rewrite.report("unmapped-name", name,
                     fmt::format("only calls of '{}' can be ported, because HIP's takes other arguments",
                                 tokens[name].text),
                     "Take the address of a function of your own that calls it.");
}

} // namespace hipshift::passes
