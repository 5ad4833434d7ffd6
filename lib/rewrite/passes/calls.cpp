// Calls whose HIP form takes other arguments, as the [calls] tables of the rules describe them.
//   "cudaMallocHost/2" = "hipHostMalloc($1, $2, hipHostMallocDefault)"
// Arguments keep their order and their text, so the other passes' edits within them stand.
// A cast counts as a call of the type with one argument.

#include "lib/rewrite/passes/passes.h"
#include "lib/support/error.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

/// The text around the pattern's arguments: before $1, between $1 and $2, and so on, and after the last.
std::vector<std::string_view> gapsOf(std::string_view pattern, std::size_t arguments) {
  std::vector<std::string_view> gaps;
  std::string_view rest = pattern.substr(std::min(pattern.find('('), pattern.size() - 1) + 1);
  for (std::size_t number = 1; number <= arguments; ++number) {
    const std::string placeholder = fmt::format("${}", number);
    const std::size_t at = rest.find(placeholder);
    if (at == std::string_view::npos)
      break;
    gaps.push_back(rest.substr(0, at));
    rest.remove_prefix(at + placeholder.size());
  }
  if (gaps.size() != arguments || !rest.ends_with(')'))
    throw badInput("the rule '{}' must be a call that names $1 to ${} once each, in order", pattern,
                   arguments);
  gaps.push_back(rest.substr(0, rest.size() - 1));
  return gaps;
}

bool isCastAlready(std::string_view argument, std::string_view cast) {
  const std::string written = replaceAll(argument, " ", "");
  const std::string type = replaceAll(cast.substr(1, cast.size() - 2), " ", "");
  const auto startsCast = [&](const std::string &to) {
    return written.starts_with("(" + to + ")") || written.starts_with("reinterpret_cast<" + to + ">");
  };
  return startsCast(type) || startsCast(replaceAll(type, "const", ""));
}

/// Whether a cast in front of the expression applies to all of it.
bool bindsTightly(const source::TokenizedText &tokens, source::TokenRange expression) {
  if (tokens[expression.first] == "&")
    ++expression.first;
  return !source::isMacroParameter(tokens, expression.first) &&
         !source::anyToken(tokens, expression, [](const source::Token &token) {
           return token.kind == source::TokenKind::Punctuation &&
                  !isOneOf(token.text, {".", "->", "::", "[", "]"});
         });
}

void applyPattern(FileRewrite &rewrite, const source::Call &call, std::string_view pattern) {
  const source::TokenizedText &tokens = rewrite.tokens;
  rewrite.replace(call.name, std::string(pattern.substr(0, pattern.find('('))));
  if (pattern.ends_with("($*)"))
    return;
  const std::vector<std::string_view> gaps = gapsOf(pattern, call.arguments.size());
  for (std::size_t index = 0; index < call.arguments.size(); ++index) {
    const source::TokenRange argument = call.arguments[index];
    // The call's own comma stands for the last one in each gap.
    const std::size_t comma = index > 0 ? gaps[index].rfind(',') + 1 : 0;
    std::string before(index > 0 ? trim(gaps[index].substr(comma)) : gaps[index]);
    const bool isLast = index + 1 == call.arguments.size();
    std::string after(isLast ? gaps[index + 1] : gaps[index + 1].substr(0, gaps[index + 1].rfind(',')));
    if (before.starts_with('(') && before.ends_with(')')) {
      if (isCastAlready(tokens.spelling(argument), before)) {
        before.clear();
      } else if (!bindsTightly(tokens, argument)) {
        before += '(';
        after.insert(0, ")");
      }
    }
    rewrite.wrap(argument, before, after);
  }
}

/// `(Type)x` or `static_cast<Type>(x)`, unless `x` is one of CUDA's named constants.
bool isCastOfNumber(const FileRewrite &rewrite, source::TokenIndex type) {
  const source::TokenizedText &tokens = rewrite.tokens;
  const source::Token &operand = tokens[type + 2];
  const bool isBracketed =
      tokens[type - 1] == "(" && tokens[type + 1] == ")" &&
      (!tokens[type - 2].isIdentifier() || isOneOf(tokens[type - 2].text, {"return", "case"})) &&
      (operand.kind != source::TokenKind::Punctuation || isOneOf(operand.text, {"(", "!", "*"}));
  const bool isNamed = tokens[type - 2] == "static_cast" && tokens[type + 1] == ">";
  const source::TokenIndex first = operand == "(" ? type + 3 : type + 2;
  return (isBracketed || isNamed) && !rewrite.vendorNames().contains(first);
}

void reportCast(FileRewrite &rewrite, source::TokenIndex type) {
  const std::string_view name = rewrite.tokens[type].text;
  const rules::Rule *rule = isCastOfNumber(rewrite, type) ? rewrite.rules.call(name, 1) : nullptr;
  if (rule != nullptr && !rule->finding.empty())
    rewrite.report(rule->finding, type, rules::describeProblem(fmt::format("'{}'", name), rule->finding),
                   rule->advice);
}

} // namespace

void calls(FileRewrite &rewrite) {
  for (const auto &[index, name] : std::map(rewrite.vendorNames())) {
    const std::string_view spelling = rewrite.tokens[index].text;
    const std::optional<source::Call> call = name.contested ? std::nullopt : rewrite.plainCallAt(index);
    const rules::Rule *rule = call ? rewrite.rules.call(spelling, call->arguments.size()) : nullptr;
    if (rule == nullptr) {
      reportCast(rewrite, index);
      continue;
    }
    if (!rule->isMapped()) {
      rewrite.claim(index);
      rewrite.report("unmapped-name", index, fmt::format("this form of '{}' has no HIP equivalent", spelling),
                     rule->advice);
      continue;
    }
    if (const rules::Rule &reported = rule->finding.empty() ? *name.rule : *rule; !reported.finding.empty())
      rewrite.report(reported.finding, index,
                     rules::describeProblem(fmt::format("'{}'", spelling), reported.finding),
                     reported.advice);
    applyPattern(rewrite, *call, rule->hip);
    if (!rule->support.empty())
      rewrite.require(rule->support);
  }
}

} // namespace hipshift::rewrite::passes
