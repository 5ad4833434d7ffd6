#include "lib/buildfile/read/words.h"

#include "lib/support/byte_order_mark.h"
#include "lib/support/text.h"

#include <cctype>

namespace hipshift::buildfile {
namespace {

std::size_t operatorLength(std::string_view text, std::size_t index) {
  const std::string_view rest = text.substr(index);
  if (rest.starts_with("&&") || rest.starts_with("||"))
    return 2;
  return rest.starts_with(';') || rest.starts_with('|') ? 1 : 0;
}

/// One past the reference, quotation, escape or plain character at `index`.
std::size_t unitEnd(std::string_view text, std::size_t index) {
  const char first = text[index];
  if (first == '\\')
    return std::min(index + 2, text.size());
  if (first == '"' || first == '\'' || first == '`') {
    for (std::size_t next = index + 1; next < text.size(); next += text[next] == '\\' ? 2 : 1)
      if (text[next] == first)
        return next + 1;
  }
  return std::max(referenceEnd(text, index), index + 1);
}

} // namespace

Word Word::slice(std::size_t from, std::size_t count) const {
  from = std::min(from, text.size());
  return {text.substr(from, count), begin + static_cast<source::Offset>(from)};
}

Word Word::trimmed() const {
  std::size_t first = text.size();
  std::size_t last = first;
  for (std::size_t index = 0; index < text.size();) {
    const std::size_t blank = blankAt(text, index);
    if (blank == 0) {
      first = std::min(first, index);
      last = index + 1;
    }
    index += std::max<std::size_t>(blank, 1);
  }
  return slice(first, last - first);
}

bool isNameCharacter(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

Word wholeText(std::string_view text) {
  return Word{text, 0}.slice(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

std::size_t blankAt(std::string_view text, std::size_t index) {
  switch (text[index]) {
  case ' ':
  case '\t':
  case '\r':
  case '\n':
    return 1;
  case '\\':
    if (text.substr(index + 1).starts_with("\r\n"))
      return 3;
    return text.substr(index + 1).starts_with('\n') ? 2 : 0;
  default:
    return 0;
  }
}

std::size_t referenceEnd(std::string_view text, std::size_t index) {
  if (text[index] != '$' || index + 1 >= text.size() || (text[index + 1] != '(' && text[index + 1] != '{'))
    return index;
  const char open = text[index + 1];
  const char close = open == '(' ? ')' : '}';
  int depth = 0;
  for (std::size_t next = index + 1; next < text.size(); ++next) {
    depth += static_cast<int>(text[next] == open) - static_cast<int>(text[next] == close);
    if (depth == 0)
      return next + 1;
  }
  return index;
}

Words shellWords(Word range) {
  const std::string_view text = range.text;
  Words words;
  for (std::size_t index = 0; index < text.size();) {
    if (const std::size_t blank = blankAt(text, index); blank > 0) {
      index += blank;
      continue;
    }
    const std::size_t start = index;
    index += operatorLength(text, index);
    if (index == start)
      while (index < text.size() && blankAt(text, index) == 0 && operatorLength(text, index) == 0)
        index = unitEnd(text, index);
    words.push_back(range.slice(start, index - start));
  }
  return words;
}

bool isShellOperator(std::string_view word) { return isOneOf(word, {";", "&&", "||", "|"}); }

std::string unquoted(std::string_view word) {
  std::string plain;
  char quote = 0;
  for (std::size_t index = 0; index < word.size(); ++index) {
    const char character = word[index];
    if (character == '\\' && quote != '\'' && index + 1 < word.size())
      plain += word[++index];
    else if (quote == 0 && (character == '"' || character == '\''))
      quote = character;
    else if (character == quote)
      quote = 0;
    else
      plain += character;
  }
  return plain;
}

std::vector<std::string> blankSeparated(std::string_view text) {
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < text.size();) {
    const std::size_t start = index;
    while (index < text.size() && blankAt(text, index) == 0)
      ++index;
    if (index > start)
      parts.emplace_back(text.substr(start, index - start));
    else
      index += blankAt(text, index);
  }
  return parts;
}

} // namespace hipshift::buildfile
