#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift::source {

using Offset = std::uint32_t;
using TokenIndex = std::size_t;

enum class TokenKind : std::uint8_t { Identifier, Number, String, Character, Punctuation, HeaderName, Other };

struct Token {
  TokenKind kind = TokenKind::Other;
  Offset offset = 0;
  std::string_view text;
  /// The index of the directive that the token is part of, or -1.
  int directive = -1;
  /// The index of the innermost conditional branch around the token, or -1.
  int branch = -1;

  [[nodiscard]] Offset end() const { return offset + static_cast<Offset>(text.size()); }
  [[nodiscard]] bool isIdentifier() const { return kind == TokenKind::Identifier; }
  bool operator==(std::string_view spelling) const { return text == spelling; }
};

/// Tokens `first` up to but not including `end`.
struct TokenRange {
  TokenIndex first = 0;
  TokenIndex end = 0;

  [[nodiscard]] std::size_t size() const { return end - first; }
};

struct Directive {
  /// "include", "define", "ifdef" and so on.
  std::string_view name;
  /// From the `#` to the end of the logical line.
  TokenRange tokens;
  /// The branch that an #if, #elif or #else opens, or -1.
  int opens = -1;

  /// What follows the name.
  [[nodiscard]] TokenRange operands() const { return {std::min(tokens.first + 2, tokens.end), tokens.end}; }
};

/// The text that one #if, #elif or #else controls.
struct Branch {
  int directive = -1;
  int parent = -1;
  /// The branch before this one in its #if ... #endif, or -1.
  int previous = -1;
};

struct Position {
  unsigned line = 1;
  unsigned column = 1;
};

/// A file's bytes with its raw tokens: every branch of every #if, and no macro expanded.
class TokenizedText {
public:
  explicit TokenizedText(std::string text);
  // Tokens point into the text.
  TokenizedText(const TokenizedText &) = delete;
  TokenizedText &operator=(const TokenizedText &) = delete;

  [[nodiscard]] const std::string &text() const { return text_; }
  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  /// An index past either end gives an empty token, so that patterns can look around freely.
  const Token &operator[](TokenIndex index) const {
    return index < tokens_.size() ? tokens_[index] : nothing_;
  }
  [[nodiscard]] const std::vector<Token> &comments() const { return comments_; }
  [[nodiscard]] const std::vector<Directive> &directives() const { return directives_; }
  [[nodiscard]] const std::vector<Branch> &branches() const { return branches_; }

  [[nodiscard]] const Directive *directiveOf(TokenIndex index) const;
  [[nodiscard]] std::optional<TokenIndex> tokenAt(Offset offset) const;
  /// The source text from the range's first token to its last, with whatever lies between them.
  [[nodiscard]] std::string_view spelling(TokenRange range) const;
  [[nodiscard]] Position position(Offset offset) const;
  /// Where the line that holds `offset` starts; after a byte-order mark on the first line.
  [[nodiscard]] Offset lineStart(Offset offset) const;
  /// "\r\n" if the file's first line ends so, else "\n".
  [[nodiscard]] std::string_view lineEnd() const;

private:
  void lex();
  void findBranches();

  std::string text_;
  std::vector<Token> tokens_;
  std::vector<Token> comments_;
  std::vector<Directive> directives_;
  std::vector<Branch> branches_;
  std::vector<Offset> lineStarts_;
  Token nothing_;
};

} // namespace hipshift::source
