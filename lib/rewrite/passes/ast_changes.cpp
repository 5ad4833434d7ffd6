// Carries out what the rules of lib/rewrite/semantic and the repairs of lib/frontend have asked for.

#include "lib/rewrite/passes/passes.h"

namespace hipshift::rewrite::passes {

void astChanges(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  for (const frontend::AstEdit &edit : rewrite.facts.edits) {
    const std::optional<source::TokenIndex> first = tokens.tokenAt(edit.begin);
    if (!first || rewrite.isForNvidiaOnly(*first))
      continue;
    source::TokenRange range{*first, *first};
    while (range.end < tokens.size() && tokens[range.end].offset < edit.end)
      ++range.end;
    if (edit.replaces)
      rewrite.replace(range, edit.before);
    else if (range.size() == 0)
      rewrite.insert(edit.begin, edit.before);
    else
      rewrite.wrap(range, rewrite.inHipSpelling(edit.before), edit.after);
    if (!edit.support.empty())
      rewrite.require(edit.support);
  }
  // The instances of a template may each have found the same fault.
  std::set<std::pair<source::Offset, std::string_view>> said;
  for (const frontend::Remark &remark : rewrite.facts.remarks)
    if (const std::optional<source::TokenIndex> token = tokens.tokenAt(remark.offset);
        token && !rewrite.isForNvidiaOnly(*token) && said.emplace(remark.offset, remark.id).second)
      rewrite.report(remark.id, *token, remark.message);
}

} // namespace hipshift::rewrite::passes
