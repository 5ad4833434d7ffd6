#include "lib/ptx/syntax/word_reader.h"

#include "lib/support/text.h"

#include <fmt/format.h>

#include <bit>
#include <cctype>
#include <charconv>
#include <optional>
#include <utility>

namespace hipshift::ptx {
namespace {

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
bool isWordLetter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$' ||
         letter == '%' || letter == '.';
}
bool isName(std::string_view word) {
  return !word.empty() && isWordLetter(word[0]) && !isDigit(word[0]) && word[0] != '.';
}

std::size_t wordLength(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const std::string_view word = text.substr(0, length);
    const bool signsExponent = (text[length] == '-' || text[length] == '+') && isDigit(text[0]) &&
                               contains(word, ".") && (word.ends_with('e') || word.ends_with('E'));
    if (isWordLetter(text[length]) || signsExponent)
      ++length;
    else if (length > 0 && text.substr(length).starts_with("::"))
      length += 2;
    else
      break;
  }
  return length;
}

template <class T, class... Base> std::optional<T> numberIn(std::string_view digits, Base... base) {
  T value{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base...);
  return error == std::errc() && end == digits.data() + digits.size() ? std::optional(value) : std::nullopt;
}

/// Of the comment or the string that starts the text; 0 if none does.
std::size_t quotedLength(std::string_view text) {
  if (text.starts_with("//"))
    return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*"))
    return std::min(text.find("*/", 2), text.size() - 2) + 2;
  return text.starts_with('"') ? std::min(text.find_first_of("\"\n", 1), text.size() - 1) + 1 : 0;
}

std::string_view takeWord(std::string_view &text) {
  while (!text.empty()) {
    const std::size_t quoted = text[0] == '/' || text[0] == '"' ? quotedLength(text) : 0;
    const bool isSpace =
        (quoted > 0 && text[0] == '/') || std::isspace(static_cast<unsigned char>(text[0])) != 0;
    const std::string_view word =
        text.substr(0, std::max<std::size_t>(quoted > 0 || isSpace ? quoted : wordLength(text), 1));
    text.remove_prefix(word.size());
    if (!isSpace)
      return word;
  }
  return text;
}

} // namespace

Operand numberOf(std::string_view word, bool negative) {
  Operand operand{.kind = Operand::Kind::Integer, .text = (negative ? "-" : "") + std::string(word)};
  const std::string prefix = toLower(word.substr(0, 2));
  std::optional<std::uint64_t> bits;
  if ((prefix == "0f" && word.size() == 10) || (prefix == "0d" && word.size() == 18)) {
    operand.kind = prefix == "0f" ? Operand::Kind::Float32 : Operand::Kind::Float64;
    bits = numberIn<std::uint64_t>(word.substr(2), 16);
  } else if (prefix != "0x" && word.find_first_of(".eE") != std::string_view::npos) {
    operand.kind = Operand::Kind::Float64;
    if (const std::optional<double> value = numberIn<double>(word))
      bits = std::bit_cast<std::uint64_t>(*value);
  } else {
    const std::string_view digits = word.substr(0, word.size() - (word.ends_with('U') ? 1 : 0));
    if (prefix == "0x" || prefix == "0b")
      bits = numberIn<std::uint64_t>(digits.substr(2), prefix == "0x" ? 16 : 2);
    else
      bits = numberIn<std::uint64_t>(digits, digits.starts_with('0') ? 8 : 10);
  }
  if (!bits)
    throw Refusal(fmt::format("'{}' is not a number", word));
  operand.bits = *bits;
  if (negative && operand.kind == Operand::Kind::Integer)
    operand.bits = -operand.bits;
  else if (negative)
    operand.bits ^= std::uint64_t{1} << (operand.kind == Operand::Kind::Float32 ? 31 : 63);
  return operand;
}

std::string_view WordReader::peekSecond() const {
  std::string_view ahead = rest_;
  return takeWord(ahead);
}

std::string_view WordReader::take() { return std::exchange(word_, takeWord(rest_)); }

bool WordReader::accept(std::string_view word) { return word_ == word && !take().empty(); }

void WordReader::fail(std::string_view expected) const {
  throw Refusal(fmt::format("expected {} {}{}", expected,
                            word_.empty() ? "at the end" : fmt::format("before '{}'", printable(word_)),
                            subject.empty() ? "" : fmt::format(" in '{}'", subject)));
}

void WordReader::expect(std::string_view word) {
  if (!accept(word))
    fail(fmt::format("'{}'", word));
}

bool WordReader::isAtName() const { return isName(word_); }
bool WordReader::isAtNumber() const { return !word_.empty() && isDigit(word_[0]); }

std::string WordReader::name() {
  if (!isAtName())
    fail("a name");
  return std::string(take());
}

std::uint64_t WordReader::integer() {
  if (!isAtNumber() || numberOf(word_, false).kind != Operand::Kind::Integer)
    fail("an integer");
  return numberOf(take(), false).bits;
}

std::vector<std::string> WordReader::dottedWords() {
  std::vector<std::string> parts;
  while (word_.starts_with('.'))
    for (const std::string_view part : split(take().substr(1), '.'))
      parts.emplace_back(part);
  return parts;
}

std::string_view WordReader::textBefore(char end) {
  const std::string_view text(word_.begin(), rest_.end());
  std::size_t length = 0;
  for (int depth = 0; length < text.size() && (depth > 0 || text[length] != end);) {
    const char letter = text[length];
    depth += int{letter == '{'} - int{letter == '}'};
    length +=
        std::max<std::size_t>(letter == '/' || letter == '"' ? quotedLength(text.substr(length)) : 0, 1);
  }
  rest_ = text.substr(length);
  take();
  return text.substr(0, length);
}

} // namespace hipshift::ptx
