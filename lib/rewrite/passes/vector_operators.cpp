// HIP defines element-wise operators for float2 and its kin, and CUDA defines none. A program's own must
// still be the ones that are called, so they are marked to win a tie, and given operands of exactly their
// types.
//   float2 operator*(float2, float2)  ->  float2 HIPSHIFT_PREFERRED operator*(float2, float2)

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

/// For the branches that were not parsed: a free operator whose parameters name only vectors and numbers.
bool looksLikeVectorOperator(const source::TokenizedText &tokens, source::TokenIndex keyword) {
  const std::optional<source::Call> parameters = source::callAt(tokens, keyword + 1);
  const auto isVector = [](const source::Token &token) { return source::isVectorTypeName(token.text); };
  return parameters && parameters->arguments.size() == 2 &&
         source::anyToken(tokens, {keyword, parameters->close}, isVector) &&
         std::ranges::all_of(parameters->arguments, [&](source::TokenRange parameter) {
           return source::anyToken(tokens, parameter, isVector) ||
                  source::mentions(tokens, parameter, {"float", "double", "int", "unsigned", "uint"});
         });
}

} // namespace

void vectorOperators(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  const auto declared = rewrite.observed(frontend::ObservationKind::VectorOperator);
  for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
    const bool unparsed = !rewrite.facts.parsed || !rewrite.mayBeCompiled(index);
    if (tokens[index] != "operator" || tokens[index - 1] == "HIPSHIFT_PREFERRED" ||
        !(declared.contains(index) || (unparsed && looksLikeVectorOperator(tokens, index))))
      continue;
    rewrite.insert(tokens[index].offset, "HIPSHIFT_PREFERRED ");
    rewrite.require("kernel.h");
  }

  const auto converted = rewrite.observed(frontend::ObservationKind::ConvertedOperand);
  for (const auto &[first, seen] : converted) {
    const std::optional<source::TokenIndex> last = tokens.tokenAt(seen->last);
    if (last && converted.count(first) == 1)
      rewrite.wrap({first, *last + 1}, fmt::format("static_cast<{}>(", seen->text), ")");
    else
      rewrite.report("vector-operator", first,
                     "HIP's operator matches this operand's type better than the program's own");
  }
  for (const auto &[use, seen] : rewrite.observed(frontend::ObservationKind::TemplateVectorOperator))
    rewrite.report("vector-operator", use, "HIP's operator is preferred to the program's template here");
}

} // namespace hipshift::rewrite::passes
