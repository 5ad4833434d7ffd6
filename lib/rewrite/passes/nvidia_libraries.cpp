// Renaming cannot port code that reaches NVIDIA's libraries by other means than calling their functions.

#include "lib/rewrite/passes/passes.h"
#include "lib/rules/cuda_facts.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <ranges>

namespace hipshift::rewrite::passes {
namespace {

/// "libcuda.so.1" or "/usr/lib/libcublas.so", but not a message that mentions one.
bool namesLibraryFile(std::string_view literal) {
  const std::string_view file = split(split(literal, '/').back(), '"')[contains(literal, "/") ? 0 : 1];
  return contains(file, ".so") && !contains(literal, " ") &&
         rules::cudaFacts().libraryFiles.contains(split(file, '.').front());
}

/// A few such names are a coincidence, or stand-ins for a build without a GPU.
void reportOwnCopyOfInterface(FileRewrite &rewrite) {
  constexpr std::size_t mostCoincidences = 40;
  std::map<std::string_view, source::TokenIndex> firstUses;
  for (const auto &[offset, use] : rewrite.facts.names)
    if (const std::optional<source::TokenIndex> token =
            use.program && !use.vendor ? rewrite.tokens.tokenAt(offset) : std::nullopt;
        token && rewrite.tokens[*token].directive < 0 &&
        toLower(rewrite.tokens[*token].text).starts_with("cu"))
      firstUses.try_emplace(rewrite.tokens[*token].text, *token);
  if (firstUses.size() > mostCoincidences)
    rewrite.report(
        "nvidia-library", std::ranges::min(firstUses | std::views::values),
        fmt::format(
            "{} of CUDA's names here come from the program's own copy of its interface, and are not ported",
            firstUses.size()));
}

} // namespace

void nvidiaLibraries(FileRewrite &rewrite) {
  reportOwnCopyOfInterface(rewrite);
  const source::TokenizedText &tokens = rewrite.tokens;
  for (source::TokenIndex index = 0; index < tokens.size(); ++index)
    if (tokens[index].kind == source::TokenKind::String && namesLibraryFile(tokens[index].text) &&
        !rewrite.isForNvidiaOnly(index))
      rewrite.report("nvidia-library", index, fmt::format("{} is NVIDIA's library", tokens[index].text));
  for (source::TokenIndex index = 0; index < tokens.size(); ++index)
    if (tokens[index].kind == source::TokenKind::String && contains(tokens[index].text, "nvidia-smi") &&
        !rewrite.isForNvidiaOnly(index))
      rewrite.report("nvidia-tool", index, "this text names nvidia-smi");
  for (const auto &[name, seen] : rewrite.observed(frontend::ObservationKind::DefinedVendorFunction))
    rewrite.report("nvidia-library", name,
                   fmt::format("the program defines CUDA's function '{}'", seen->text));
  for (const auto &[name, seen] : rewrite.observed(frontend::ObservationKind::FunctionAddress))
    if (rewrite.rules.calls.contains(fmt::format("{}/{}", tokens[name].text, seen->text)))
      rewrite.report("unmapped-name", name,
                     fmt::format("only calls of '{}' can be ported, because HIP's takes other arguments",
                                 tokens[name].text),
                     "Take the address of a function of your own that calls it.");
}

} // namespace hipshift::rewrite::passes
