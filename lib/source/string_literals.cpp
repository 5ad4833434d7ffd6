#include "lib/source/string_literals.h"

#include "lib/support/text.h"

namespace hipshift::source {

std::string valueOfLiteral(std::string_view literal) {
  if (literal.starts_with("R\"")) {
    const std::size_t open = literal.find('(') + 1;
    return std::string(literal.substr(open, literal.rfind(')') - open));
  }
  const std::string text = replaceAll(replaceAll(literal, "\\\r\n", ""), "\\\n", "");
  std::string value;
  for (std::size_t at = text.find('"') + 1; at + 1 < text.size(); ++at) {
    const std::size_t escape = text[at] == '\\' ? std::string_view("ntr\"\\'").find(text[at + 1]) : text.npos;
    value += escape == text.npos ? text[at] : "\n\t\r\"\\'"[escape];
    at += escape == text.npos ? 0 : 1;
  }
  return value;
}

std::string asLiterals(std::string_view text, std::string_view between) {
  std::string literals = "\"";
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t escape = std::string_view("\n\r\"\\").find(text[at]);
    literals +=
        escape == std::string_view::npos ? std::string{text[at]} : std::string{'\\', "nr\"\\"[escape]};
    if (text[at] == '\n' && at + 1 < text.size())
      literals.append("\"").append(between).append("\"");
  }
  return literals + '"';
}

} // namespace hipshift::source
