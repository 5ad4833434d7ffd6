#include "lib/source/syntax.h"

#include "lib/support/text.h"

namespace hipshift::source {
namespace {

int nestingChange(const Token &token) {
  if (token.kind != TokenKind::Punctuation)
    return 0;
  if (isOneOf(token.text, {"(", "[", "{"}))
    return 1;
  return isOneOf(token.text, {")", "]", "}"}) ? -1 : 0;
}

/// The `>` that closes template arguments at `open`; `open` itself if the `<` is more likely a comparison.
TokenIndex endOfTemplateArguments(const TokenizedText &tokens, TokenIndex open, TokenIndex limit) {
  if (tokens[open] != "<" || !tokens[open - 1].isIdentifier())
    return open;
  std::size_t depth = 0;
  for (TokenIndex index = open; index < limit; ++index) {
    const std::string_view text = tokens[index].text;
    if (nestingChange(tokens[index]) > 0) {
      index = closingBracket(tokens, index).value_or(limit);
    } else if (text == "<") {
      ++depth;
    } else if (isOneOf(text, {">", ">>", ">>>"})) {
      if (text.size() >= depth)
        return isOneOf(tokens[index + 1].text, {",", ")", "(", "::", "{", "*", "&"}) ? index : open;
      depth -= text.size();
    } else if (nestingChange(tokens[index]) < 0 || isOneOf(text, {"&&", "||", "?", ";"})) {
      break;
    }
  }
  return open;
}

/// What a condition that tests one platform macro, or `turnedOn`, and nothing else comes to on AMD.
std::optional<bool> valueOnAmd(const TokenizedText &tokens, const Directive &directive,
                               std::string_view turnedOn) {
  bool negated = directive.name.ends_with("ndef");
  std::optional<bool> value;
  const TokenRange condition = directive.operands();
  for (TokenIndex index = condition.first; index < condition.end; ++index) {
    const std::string_view text = tokens[index].text;
    if (text == "!")
      negated = !negated;
    else if (!value && isOneOf(text, {"__HIP_PLATFORM_AMD__", "__HIP_PLATFORM_HCC__", turnedOn}))
      value = true;
    else if (!value && isOneOf(text, {"__HIP_PLATFORM_NVIDIA__", "__HIP_PLATFORM_NVCC__"}))
      value = false;
    else if (!isOneOf(text, {"defined", "(", ")"}))
      return std::nullopt;
  }
  return value ? std::optional(*value != negated) : std::nullopt;
}

/// Calls `test` with each condition that decides whether the token is compiled, and with the value that it
/// must have.
template <class Test>
bool anyControllingCondition(const TokenizedText &tokens, TokenIndex index, const Test &test) {
  const std::vector<Branch> &branches = tokens.branches();
  for (int branch = tokens[index].branch; branch >= 0; branch = branches[branch].parent)
    for (int sibling = branch; sibling >= 0; sibling = branches[sibling].previous)
      if (test(tokens.directives()[branches[sibling].directive], sibling == branch))
        return true;
  return false;
}

} // namespace

std::optional<TokenIndex> closingBracket(const TokenizedText &tokens, TokenIndex open) {
  const Directive *directive = tokens.directiveOf(open);
  const TokenIndex limit = directive != nullptr ? directive->tokens.end : tokens.size();
  int depth = 0;
  for (TokenIndex index = open; index < limit; ++index) {
    if (tokens[index].directive != tokens[open].directive)
      continue;
    depth += nestingChange(tokens[index]);
    if (depth <= 0)
      return index == open ? std::nullopt : std::optional(index);
  }
  return std::nullopt;
}

std::vector<TokenRange> splitAt(const TokenizedText &tokens, TokenRange range, std::string_view separator) {
  std::vector<TokenRange> parts = {{range.first, range.end}};
  int depth = 0;
  for (TokenIndex index = range.first; index < range.end; ++index) {
    index = endOfTemplateArguments(tokens, index, range.end);
    depth += nestingChange(tokens[index]);
    if (depth == 0 && tokens[index] == separator) {
      parts.back().end = index;
      parts.push_back({index + 1, range.end});
    }
  }
  return parts;
}

std::optional<TokenIndex> enclosingBrace(const TokenizedText &tokens, TokenIndex index) {
  const int directive = tokens[index].directive;
  int depth = 0;
  while (index-- > 0) {
    if (tokens[index].directive != directive)
      continue;
    depth += tokens[index] == "}" ? 1 : 0;
    if (tokens[index] == "{" && depth-- == 0)
      return index;
  }
  return std::nullopt;
}

bool isInCodeBlock(const TokenizedText &tokens, TokenIndex index) {
  for (std::optional<TokenIndex> brace = enclosingBrace(tokens, index); brace;
       brace = enclosingBrace(tokens, *brace))
    if (isOneOf(tokens[*brace - 1].text, {")", "const", "noexcept", "override"}))
      return true;
  return false;
}

std::optional<Call> callAt(const TokenizedText &tokens, TokenIndex name) {
  const std::optional<TokenIndex> close =
      tokens[name + 1] == "(" ? closingBracket(tokens, name + 1) : std::nullopt;
  if (!close)
    return std::nullopt;
  Call call{.name = name, .close = *close, .arguments = {}};
  if (*close > name + 2)
    call.arguments = splitAt(tokens, {name + 2, *close}, ",");
  return call;
}

bool anyToken(const TokenizedText &tokens, TokenRange range, const std::function<bool(const Token &)> &test) {
  for (TokenIndex index = range.first; index < range.end; ++index)
    if (test(tokens[index]))
      return true;
  return false;
}

bool mentions(const TokenizedText &tokens, TokenRange range, std::initializer_list<std::string_view> names) {
  return anyToken(tokens, range, [names](const Token &token) { return isOneOf(token.text, names); });
}

bool isMemberOrQualified(const TokenizedText &tokens, TokenIndex name) {
  if (tokens[name - 1] != "::")
    return isOneOf(tokens[name - 1].text, {".", "->"});
  // `return ::name` and `Type ::name` are told from `scope::name` by the space.
  const Token &scope = tokens[name - 2];
  return (scope.isIdentifier() || scope == ">") && scope.end() == tokens[name - 1].offset;
}

bool isDefinedTest(const TokenizedText &tokens, TokenIndex name) {
  const Directive *directive = tokens.directiveOf(name);
  if (directive == nullptr)
    return false;
  return isOneOf(directive->name, {"ifdef", "ifndef", "elifdef", "elifndef"}) ||
         tokens[name - 1] == "defined" || (tokens[name - 1] == "(" && tokens[name - 2] == "defined");
}

bool isMacroBeingDefined(const TokenizedText &tokens, TokenIndex name) {
  const Directive *directive = tokens.directiveOf(name);
  return directive != nullptr && directive->name == "define" && directive->operands().first == name;
}

bool isMacroParameter(const TokenizedText &tokens, TokenIndex name) {
  const Directive *directive = tokens.directiveOf(name);
  if (directive == nullptr || directive->name != "define")
    return false;
  const TokenIndex macro = directive->operands().first;
  if (tokens[macro + 1].offset != tokens[macro].end())
    return false;
  const std::optional<Call> head = callAt(tokens, macro);
  return head && mentions(tokens, {macro + 2, head->close}, {tokens[name].text});
}

bool isPasted(const TokenizedText &tokens, TokenIndex name) {
  return tokens[name - 1] == "##" || tokens[name + 1] == "##";
}

bool isProse(const TokenizedText &tokens, TokenIndex index) {
  const Directive *directive = tokens.directiveOf(index);
  return directive != nullptr && isOneOf(directive->name, {"error", "warning", "pragma", "line"});
}

bool isVectorTypeName(std::string_view name) {
  if (name.empty() || name.back() < '1' || name.back() > '4')
    return false;
  name.remove_suffix(1);
  return isOneOf(name.substr(name.starts_with('u') ? 1 : 0),
                 {"char", "short", "int", "long", "longlong", "float", "double"});
}

int includeGuardBranch(const TokenizedText &tokens) {
  const std::vector<Directive> &directives = tokens.directives();
  const std::size_t test = tokens[1] == "pragma" ? 1 : 0;
  if (directives.size() < test + 3 ||
      directives[test].tokens.first != (test == 0 ? 0 : directives[0].tokens.end))
    return -1;
  const Directive &opening = directives[test];
  const Directive &definition = directives[test + 1];
  const bool guards = opening.opens >= 0 && definition.name == "define" &&
                      (opening.name == "ifndef" || tokens[opening.operands().first] == "!") &&
                      mentions(tokens, opening.operands(), {tokens[definition.operands().first].text});
  const Directive &last = directives.back();
  const bool spansFile =
      last.tokens.end == tokens.size() && tokens[last.tokens.first - 1].branch == opening.opens;
  return guards && spansFile ? opening.opens : -1;
}

bool isGuardedBy(const TokenizedText &tokens, TokenIndex index,
                 std::initializer_list<std::string_view> macros) {
  return anyControllingCondition(tokens, index, [&](const Directive &condition, bool) {
    return mentions(tokens, condition.operands(), macros);
  });
}

bool isForNvidiaOnly(const TokenizedText &tokens, TokenIndex index, std::string_view turnedOn) {
  return anyControllingCondition(tokens, index, [&](const Directive &condition, bool needed) {
    return valueOnAmd(tokens, condition, turnedOn) == !needed;
  });
}

std::vector<TokenIndex> textureReferences(const TokenizedText &tokens) {
  std::vector<TokenIndex> found;
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    if (tokens[index] != "texture" || isMemberOrQualified(tokens, index))
      continue;
    // The program has a class of this name.
    if (isOneOf(tokens[index - 1].text, {"class", "struct", "using"}))
      return {};
    if (tokens[index + 1] == "<" && tokens[index + 2].isIdentifier() && !isInCodeBlock(tokens, index))
      found.push_back(index);
  }
  return found;
}

std::vector<TokenIndex> testsAroundExecutionSpaces(const TokenizedText &tokens) {
  const auto isNoQualifier = [](const Token &token) {
    return !isOneOf(token.text,
                    {"__host__", "__device__", "__forceinline__", "__inline__", "inline", "static"});
  };
  const std::vector<Directive> &directives = tokens.directives();
  std::vector<TokenIndex> tests;
  for (auto directive = directives.begin(); directive != directives.end(); ++directive) {
    const TokenRange condition = directive->operands();
    const TokenIndex test = condition.end - (tokens[condition.end - 1] == ")" ? 2 : 1);
    if (tokens[test] != "__CUDA_ARCH__" || condition.size() > 4 ||
        !(directive->name == "ifdef" || (directive->name == "if" && tokens[condition.first] == "defined")))
      continue;
    bool holdsHost = false;
    auto next = directive + 1;
    for (; next != directives.end() && next->tokens.first == next[-1].tokens.end; ++next) {
      const TokenRange body{next->operands().first + 1, next->tokens.end};
      if (next->name != "else" && (next->name != "define" || anyToken(tokens, body, isNoQualifier)))
        break;
      holdsHost = holdsHost || mentions(tokens, next->tokens, {"__host__"});
    }
    if (holdsHost && next != directives.end() && next->name == "endif" &&
        next->tokens.first == next[-1].tokens.end)
      tests.push_back(test);
  }
  return tests;
}

} // namespace hipshift::source
