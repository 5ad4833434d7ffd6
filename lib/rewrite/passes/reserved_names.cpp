// A name that the program declares and HIP does too gets an underscore, wherever the program spells it.
//   int hipStreamQuery;  ->  int hipStreamQuery_;

#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

struct Collisions {
  std::set<std::string, std::less<>> names;

  explicit Collisions(const ProjectView &view) {
    for (std::size_t source = 0; source < view.facts.files.size(); ++source)
      for (const frontend::Observation &seen : view.facts.files[source].observations)
        if (seen.kind == frontend::ObservationKind::ReservedName && !view.isAlreadyHip(source))
          names.insert(seen.text);
  }
};

} // namespace

void reservedNames(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  const auto &collisions = rewrite.view.survey<Collisions>();
  for (source::TokenIndex index = 0; !collisions.names.empty() && index < tokens.size(); ++index)
    if (collisions.names.contains(tokens[index].text) && !source::isProse(tokens, index))
      rewrite.replace(index, fmt::format("{}_", tokens[index].text));
  for (const auto &[declaration, seen] : rewrite.observed(frontend::ObservationKind::ReservedName))
    rewrite.report("renamed", declaration, fmt::format("the program's '{0}' is now '{0}_'", seen->text));
}

} // namespace hipshift::rewrite::passes
