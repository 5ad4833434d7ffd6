// nvcc skips the constructor of a __shared__ variable, and Clang refuses the declaration.
//   __shared__ Cell cells[8];  ->  HIPSHIFT_SHARED(cells, Cell [8]);

#include "lib/rewrite/passes/passes.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {

void sharedConstructors(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  for (const auto &[name, seen] : rewrite.observed(frontend::ObservationKind::SharedWithConstructor)) {
    source::TokenIndex first = name;
    while (first > 0 && !isOneOf(tokens[first - 1].text, {";", "{", "}"}) &&
           tokens[first - 1].directive == tokens[name].directive)
      --first;
    source::TokenIndex end = name + 1;
    while (tokens[end] == "[")
      end = source::closingBracket(tokens, end).value_or(tokens.size()) + 1;
    const source::TokenIndex type = first + (tokens[first] == "static" ? 2 : 1);
    if (tokens[type - 1] != "__shared__" || tokens[end] != ";" ||
        (source::splitAt(tokens, {type, name}, ",").size() > 1 && tokens[name - 1] != ">") ||
        source::mentions(tokens, {type, name}, {"__align__", "alignas"}) ||
        !source::isInCodeBlock(tokens, name)) {
      rewrite.report("shared-constructor", name,
                     fmt::format("the __shared__ variable '{}' has a constructor", tokens[name].text));
      continue;
    }
    rewrite.replace({first, type}, fmt::format("HIPSHIFT_SHARED({},", tokens[name].text));
    rewrite.replace(name, "");
    rewrite.insert(tokens[end].offset, ")");
    rewrite.require("kernel.h");
  }
}

} // namespace hipshift::rewrite::passes
