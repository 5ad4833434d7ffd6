#include "lib/rewrite/origins.h"

#include "lib/rules/rules.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <unordered_map>

namespace hipshift::rewrite {
namespace {

using source::TokenIndex;
using source::TokenizedText;

/// `int name;`, `name = 0` or `int name() {`, which no name of CUDA's can be part of.
bool looksDeclared(const TokenizedText &tokens, TokenIndex name) {
  const source::Token &before = tokens[name - 1];
  const bool followsType =
      before.isIdentifier() && before.directive == tokens[name].directive &&
      !source::isMacroBeingDefined(tokens, name - 1) &&
      !isOneOf(before.text, {"return", "case", "else", "do", "throw", "const", "volatile", "struct", "enum",
                             "union", "class", "typename", "new"});
  const bool assigned = tokens[name + 1] == "=" && !isOneOf(before.text, {"(", "const"}) &&
                        (before != "," || tokens[name + 3] != ")");
  const std::optional<source::Call> head =
      followsType && !tokens[name].text.starts_with("cu") ? source::callAt(tokens, name) : std::nullopt;
  return assigned || (head && tokens[head->close + 1] == "{" && !tokens[name].text.starts_with("__launch")) ||
         (followsType && isOneOf(tokens[name + 1].text, {";", ",", ")", "["}));
}

/// CUDA also declares plain words, such as `umin`; unproved, they count only where they are called.
bool isDistinctive(const TokenizedText &tokens, TokenIndex name) {
  const std::string lower = toLower(tokens[name].text);
  return lower.starts_with("cu") || lower.starts_with("_") || lower.starts_with("nv") ||
         tokens[name + 1] == "(";
}

const frontend::NameUse *useOf(const frontend::FileFacts &facts, const source::Token &token) {
  const auto found = facts.names.find(token.offset);
  return found != facts.names.end() ? &found->second : nullptr;
}

bool isCode(const TokenizedText &tokens, TokenIndex index) {
  return !source::isProse(tokens, index) && !source::isMacroParameter(tokens, index) &&
         !source::isPasted(tokens, index);
}

} // namespace

Origins::Origins(const project::Project &project, const frontend::ProjectFacts &facts,
                 const rules::RuleSet &rules)
    : project_(project), facts_(facts), rules_(rules) {
  std::set<std::string_view> usedAsVendors;
  for (std::size_t source = 0; source < project.sources.size(); ++source) {
    const TokenizedText &tokens = *project.sources[source].tokens;
    for (const auto &[offset, use] : facts.files[source].names)
      if (const std::optional<TokenIndex> index = tokens.tokenAt(offset);
          index && !source::isMemberOrQualified(tokens, *index))
        (use.vendor ? usedAsVendors : programsOwn_).insert(tokens[*index].text);
  }
  std::erase_if(programsOwn_, [&](std::string_view name) { return usedAsVendors.contains(name); });
}

std::map<TokenIndex, VendorName> Origins::vendorNames(std::size_t source) const {
  const TokenizedText &tokens = *project_.sources[source].tokens;
  std::map<TokenIndex, VendorName> found;
  // Whether each name, when last seen outside a member access, was the program's.
  std::map<std::string_view, bool> lastWasPrograms;
  std::unordered_map<std::string_view, const rules::Rule *> ruleOfName;
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    const source::Token &token = tokens[index];
    if (!token.isIdentifier())
      continue;
    const frontend::NameUse *use = useOf(facts_.files[source], token);
    const auto [known, isNew] = ruleOfName.try_emplace(token.text);
    if (isNew)
      known->second = rules_.name(token.text);
    const rules::Rule *rule =
        use != nullptr && !use->member.empty() ? rules_.member(use->member) : known->second;
    if (rule == nullptr || !isCode(tokens, index))
      continue;
    const bool qualified = source::isMemberOrQualified(tokens, index);
    bool isVendors = false;
    if (use != nullptr) {
      isVendors = use->vendor;
      if (!qualified)
        lastWasPrograms[token.text] = !isVendors;
    } else if (!qualified && looksDeclared(tokens, index)) {
      lastWasPrograms[token.text] = true;
    } else if (!qualified) {
      const auto last = lastWasPrograms.find(token.text);
      const bool isPrograms =
          last != lastWasPrograms.end() ? last->second : programsOwn_.contains(token.text);
      // A variable of the program's is not called; the function of that name is CUDA's.
      const bool hiddenByVariable =
          isPrograms && tokens[index + 1] == "(" && !programsOwn_.contains(token.text);
      isVendors = (!isPrograms || hiddenByVariable) && (rule->isMapped() || isDistinctive(tokens, index));
    }
    if (isVendors)
      found[index] = {.rule = rule, .contested = use != nullptr && use->program};
  }
  return found;
}

} // namespace hipshift::rewrite
