#include "lib/ptx/sites.h"

#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::ptx {
namespace {

using source::TokenIndex;
using source::TokenizedText;

Site siteOf(const TokenizedText &tokens, const AsmStatement &statement) {
  Site site{.statement = statement};
  if (const source::Directive *macro = tokens.directiveOf(site.first()))
    for (TokenIndex index = macro->tokens.first; index < site.first(); ++index)
      if (tokens[index].isIdentifier() && source::isMacroParameter(tokens, index))
        site.surroundings.taken.emplace(tokens[index].text);
  try {
    site.carry = carryUse(parse(statement.text));
  } catch (const Refusal &) {
    // Translating it gives the reason.
    site.carry = {};
  }
  return site;
}

/// Whether code in the range, apart from the asm statements, could call something that sets the carry.
bool mayCall(const TokenizedText &tokens, source::TokenRange range) {
  for (TokenIndex index = range.first; index < range.end; ++index) {
    if (const std::optional<AsmStatement> statement = asmStatementAt(tokens, index))
      index = statement->tokens.end - 1;
    else if (tokens[index].isIdentifier() && tokens[index + 1] == "(" &&
             !isOneOf(tokens[index].text, {"for", "if", "while", "constexpr", "sizeof", "_Pragma"}))
      return true;
  }
  return false;
}

/// Gives the statements from `sites[0]`, which sets the carry, to the end of its block one variable for it.
/// A macro's body need not be a block, so there the chain is a run of statements, and becomes a block.
void linkCarryChain(const TokenizedText &tokens, std::span<Site> sites, const std::string &name) {
  Site &head = sites[0];
  const source::Token &start = tokens[head.first()];
  const bool inMacro = start.directive >= 0;
  const std::optional<TokenIndex> brace = enclosingBrace(tokens, head.first());
  TokenIndex previous = head.first() - 1;
  while (!inMacro && tokens[previous].directive >= 0)
    --previous;
  if ((!inMacro || brace) && !isOneOf(tokens[previous].text, {";", "{", "}"}))
    return;
  const TokenIndex blockEnd = brace ? source::closingBracket(tokens, *brace).value_or(0) : 0;

  std::size_t length = 0;
  for (std::size_t next = 1; next < sites.size(); ++next) {
    const TokenIndex first = sites[next].first();
    // A loop around the statement brings it the carry from the loop's end too.
    TokenIndex reach = first;
    for (auto inner = enclosingBrace(tokens, first); inner && *inner > head.first();
         inner = enclosingBrace(tokens, *inner))
      reach = source::closingBracket(tokens, *inner).value_or(reach);
    const bool follows = inMacro ? first == sites[next - 1].end() + 1 && tokens[first - 1] == ";"
                                 : first < blockEnd && !mayCall(tokens, {head.first(), reach});
    const bool startsAnother = sites[next].carry.alwaysSets && !sites[next].carry.needs && reach == first &&
                               tokens[first - 1] == ";" && !inMacro;
    if (!follows || startsAnother || tokens[first].directive != start.directive ||
        tokens[first].branch != start.branch)
      break;
    if (sites[next].carry.needs || (length > 0 && sites[next].carry.sets))
      length = next + 1;
  }
  if (length == 0)
    return;

  for (Site &site : sites.first(length))
    site.surroundings.carry = name;
  head.before = fmt::format("{}bool {};\n", inMacro ? "do { " : "", name);
  sites[length - 1].after = inMacro ? "; } while (0)" : "";
}

} // namespace

std::vector<Site> sitesIn(const TokenizedText &tokens) {
  std::vector<Site> sites;
  if (!contains(tokens.text(), "asm"))
    return sites;
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    const std::optional<AsmStatement> statement = asmStatementAt(tokens, index);
    if (statement && !source::isForNvidiaOnly(tokens, index) && isPtx(tokens, *statement))
      sites.push_back(siteOf(tokens, *statement));
  }
  for (std::size_t index = 0; index < sites.size(); ++index) {
    const Site &site = sites[index];
    if (site.carry.alwaysSets && !site.carry.needs && site.surroundings.carry.empty())
      linkCarryChain(tokens, std::span(sites).subspan(index), fmt::format("carry_of_asm_{}", index + 1));
  }
  return sites;
}

bool hasLooseCarry(const std::vector<Site> &sites) {
  return std::ranges::any_of(
      sites, [](const Site &site) { return site.carry.needs && site.surroundings.carry.empty(); });
}

void keepCarryPerThread(std::vector<Site> &sites) {
  for (Site &site : sites) {
    site.before.clear();
    site.after.clear();
    site.surroundings.carry = site.carry.sets || site.carry.needs ? "ptx::thread_carry()" : "";
  }
}

} // namespace hipshift::ptx
