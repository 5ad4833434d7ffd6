#include "lib/source/tokens.h"

#include "lib/support/byte_order_mark.h"
#include "lib/support/text.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>

namespace hipshift::source {
namespace {

const clang::LangOptions &cudaLanguage() {
  static const clang::LangOptions language = [] {
    clang::LangOptions options;
    options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus14 = options.CPlusPlus17 = true;
    options.LineComment = options.RawStringLiterals = options.DollarIdents = options.CUDA = true;
    return options;
  }();
  return language;
}

TokenKind kindOf(const clang::Token &token) {
  if (token.is(clang::tok::raw_identifier))
    return TokenKind::Identifier;
  if (token.is(clang::tok::numeric_constant))
    return TokenKind::Number;
  if (clang::tok::isStringLiteral(token.getKind()))
    return TokenKind::String;
  if (token.isLiteral())
    return TokenKind::Character;
  return clang::tok::getPunctuatorSpelling(token.getKind()) != nullptr ? TokenKind::Punctuation
                                                                       : TokenKind::Other;
}

/// Clang counts a line splice just before a token as part of that token.
std::string_view withoutLeadingSplices(std::string_view text) {
  while (text.starts_with("\\\n") || text.starts_with("\\\r\n"))
    text.remove_prefix(text.find('\n') + 1);
  return text;
}

} // namespace

TokenizedText::TokenizedText(std::string text) : text_(std::move(text)) {
  lineStarts_.push_back(text_.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
  for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1))
    lineStarts_.push_back(at + 1);
  lex();
  findBranches();
}

void TokenizedText::lex() {
  clang::Lexer lexer(clang::SourceLocation(), cudaLanguage(), text_.data(), text_.data(),
                     text_.data() + text_.size());
  lexer.SetCommentRetentionState(true);
  constexpr std::size_t usualBytesPerToken = 5;
  tokens_.reserve(text_.size() / usualBytesPerToken);
  int directive = -1;
  bool startsLine = false;
  clang::Token raw;
  for (lexer.LexFromRawLexer(raw); raw.isNot(clang::tok::eof); lexer.LexFromRawLexer(raw)) {
    Token token;
    token.kind = kindOf(raw);
    token.text = withoutLeadingSplices({lexer.getBufferLocation() - raw.getLength(), raw.getLength()});
    token.offset = token.text.data() - text_.data();
    startsLine = startsLine || raw.isAtStartOfLine();
    if (raw.is(clang::tok::comment)) {
      comments_.push_back(token);
      continue;
    }
    if (std::exchange(startsLine, false)) {
      directive = raw.is(clang::tok::hash) ? static_cast<int>(directives_.size()) : -1;
      if (directive >= 0)
        directives_.push_back({.name = {}, .tokens = {tokens_.size(), tokens_.size()}});
    }
    token.directive = directive;
    if (directive >= 0) {
      Directive &current = directives_.back();
      if (current.tokens.size() == 1)
        current.name = token.text;
      if (current.tokens.size() == 2 && current.name.starts_with("include")) {
        const std::size_t close = text_.find_first_of(">\n", token.offset);
        if (token == "<" && close != std::string::npos && text_[close] == '>') {
          token.text = std::string_view(text_).substr(token.offset, close + 1 - token.offset);
          lexer.seek(token.end(), false);
        }
        if (token.text.size() >= 2 && (token.text.starts_with('<') || token.text.starts_with('"')))
          token.kind = TokenKind::HeaderName;
      }
      ++current.tokens.end;
    }
    tokens_.push_back(token);
  }
}

void TokenizedText::findBranches() {
  int current = -1;
  for (TokenIndex index = 0; index < tokens_.size();) {
    const int directiveIndex = tokens_[index].directive;
    if (directiveIndex < 0) {
      tokens_[index++].branch = current;
      continue;
    }
    Directive &directive = directives_[directiveIndex];
    const bool continues = current >= 0 && isOneOf(directive.name, {"elif", "elifdef", "elifndef", "else"});
    const int previous = continues ? current : -1;
    if (continues || (current >= 0 && directive.name == "endif"))
      current = branches_[current].parent;
    for (; index < directive.tokens.end; ++index)
      tokens_[index].branch = current;
    if (continues || isOneOf(directive.name, {"if", "ifdef", "ifndef"})) {
      branches_.push_back({.directive = directiveIndex, .parent = current, .previous = previous});
      current = directive.opens = static_cast<int>(branches_.size()) - 1;
    }
  }
}

const Directive *TokenizedText::directiveOf(TokenIndex index) const {
  const int directive = (*this)[index].directive;
  return directive >= 0 ? &directives_[directive] : nullptr;
}

std::optional<TokenIndex> TokenizedText::tokenAt(Offset offset) const {
  const auto found = std::ranges::lower_bound(tokens_, offset, {}, &Token::offset);
  if (found == tokens_.end() || found->offset != offset)
    return std::nullopt;
  return found - tokens_.begin();
}

std::string_view TokenizedText::spelling(TokenRange range) const {
  if (range.first >= range.end || range.end > tokens_.size())
    return {};
  const Offset start = tokens_[range.first].offset;
  return std::string_view(text_).substr(start, tokens_[range.end - 1].end() - start);
}

Position TokenizedText::position(Offset offset) const {
  offset = std::max(offset, lineStarts_.front());
  const auto next = std::ranges::upper_bound(lineStarts_, offset);
  return {.line = static_cast<unsigned>(next - lineStarts_.begin()), .column = offset - *std::prev(next) + 1};
}

Offset TokenizedText::lineStart(Offset offset) const { return lineStarts_[position(offset).line - 1]; }

std::string_view TokenizedText::lineEnd() const {
  return lineStarts_.size() > 1 && lineStarts_[1] >= 2 && text_[lineStarts_[1] - 2] == '\r' ? "\r\n" : "\n";
}

} // namespace hipshift::source
