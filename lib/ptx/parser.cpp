#include "lib/ptx/parser.h"

#include "base/text.h"

#include <fmt/format.h>

#include <bit>
#include <cctype>
#include <charconv>
#include <optional>

namespace hipshift::ptx {
namespace {

constexpr std::uint64_t mostRegistersInRange = 4096;

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
bool isWordLetter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || contains("_$%.", {&letter, 1});
}
bool isName(std::string_view word) {
  return !word.empty() && isWordLetter(word[0]) && !isDigit(word[0]) && word[0] != '.';
}

std::size_t wordLength(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const std::string_view word = text.substr(0, length);
    const bool signsExponent = isDigit(text[0]) && contains(word, ".") &&
                               (word.ends_with('e') || word.ends_with('E')) &&
                               (text[length] == '-' || text[length] == '+');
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

Operand number(std::string_view word, bool negative) {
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

class Parser {
public:
  explicit Parser(std::string_view text) : words_(lex(text)) {}

  std::vector<Statement> statements() {
    std::vector<Statement> result;
    while (next_ < words_.size()) {
      if (accept(";"))
        continue;
      if (accept("{")) {
        result.emplace_back(Brace::Open);
      } else if (accept("}")) {
        result.emplace_back(Brace::Close);
      } else if (peek().starts_with('.')) {
        result.emplace_back(declaration());
      } else if (peek(1) == ":") {
        result.emplace_back(Label{name()});
        ++next_;
      } else {
        result.emplace_back(instruction());
      }
    }
    return result;
  }

private:
  [[nodiscard]] std::string_view peek(std::size_t ahead = 0) const {
    return next_ + ahead < words_.size() ? words_[next_ + ahead] : "";
  }
  bool accept(std::string_view word) {
    const bool found = peek() == word;
    next_ += found ? 1 : 0;
    return found;
  }
  [[noreturn]] void fail(std::string_view expected) const {
    throw Refusal(fmt::format("expected {} {}{}", expected,
                              peek().empty() ? "at the end" : fmt::format("before '{}'", printable(peek())),
                              subject_.empty() ? "" : fmt::format(" in '{}'", subject_)));
  }
  void expect(std::string_view word) {
    if (!accept(word))
      fail(fmt::format("'{}'", word));
  }
  std::string name() {
    if (!isName(peek()))
      fail("a name");
    return std::string(words_[next_++]);
  }
  std::vector<std::string> dottedWords() {
    std::vector<std::string> parts;
    while (peek().starts_with('.'))
      for (const std::string_view part : split(words_[next_++].substr(1), '.'))
        parts.emplace_back(part);
    return parts;
  }

  Operand scalar() {
    const bool negative = accept("-");
    if (!peek().empty() && isDigit(peek()[0]))
      return number(words_[next_++], negative);
    if (negative)
      fail("a number");
    const bool negated = accept("!");
    return {.text = name(), .negated = negated};
  }

  Operand operand() {
    if (accept("[")) {
      Operand address{.kind = Operand::Kind::Address, .parts = {scalar()}};
      if (accept("+") || peek() == "-")
        address.parts.push_back(scalar());
      expect("]");
      return address;
    }
    if (accept("{")) {
      Operand vector{.kind = Operand::Kind::Vector, .parts = {scalar()}};
      while (accept(","))
        vector.parts.push_back(scalar());
      expect("}");
      return vector;
    }
    Operand first = scalar();
    return accept("|") ? Operand{.kind = Operand::Kind::Pair, .parts = {first, scalar()}} : first;
  }

  Instruction instruction() {
    subject_.clear();
    Instruction result;
    if (accept("@")) {
      result.guard.negated = accept("!");
      result.guard.text = name();
    }
    subject_ = name();
    const std::vector<std::string_view> parts = split(subject_, '.');
    result.opcode = parts.front();
    result.modifiers.assign(parts.begin() + 1, parts.end());
    for (std::string &modifier : dottedWords())
      result.modifiers.push_back(std::move(modifier));
    if (peek() != ";")
      result.operands.push_back(operand());
    while (accept(","))
      result.operands.push_back(operand());
    expect(";");
    return result;
  }

  Declaration declaration() {
    subject_ = peek();
    Declaration result{.attributes = dottedWords(), .names = {}};
    do {
      const std::string stem = name();
      if (!accept("<")) {
        result.names.push_back(stem);
        continue;
      }
      const Operand count = scalar();
      if (count.kind != Operand::Kind::Integer || count.bits > mostRegistersInRange)
        fail("a count of registers");
      for (std::uint64_t index = 0; index < count.bits; ++index)
        result.names.push_back(stem + std::to_string(index));
      expect(">");
    } while (accept(","));
    expect(";");
    return result;
  }

  std::vector<std::string_view> words_;
  std::size_t next_ = 0;
  /// The instruction or directive that messages name.
  std::string subject_;
};

} // namespace

std::string Instruction::name() const {
  return modifiers.empty() ? opcode : opcode + "." + join(modifiers, ".");
}

std::vector<std::string_view> lex(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("//")) {
      length = std::min(text.find('\n'), text.size());
    } else if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size() - 2) + 2;
    } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
      length = std::max<std::size_t>(wordLength(text), 1);
      words.push_back(text.substr(0, length));
    }
    text.remove_prefix(length);
  }
  return words;
}

std::vector<Statement> parse(std::string_view text) { return Parser(text).statements(); }

} // namespace hipshift::ptx
