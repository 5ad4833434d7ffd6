#include "lib/ptx/syntax/parser.h"

#include "lib/ptx/syntax/reader.h"

namespace hipshift::ptx {
namespace {

constexpr std::uint64_t mostRegistersInRange = 4096;

Declaration readDeclaration(Reader &reader) {
  reader.subject = reader.peek();
  Declaration result{.attributes = reader.dottedWords(), .names = {}};
  do {
    const std::string stem = reader.name();
    if (!reader.accept("<")) {
      result.names.push_back(stem);
      continue;
    }
    const std::uint64_t count = reader.integer();
    if (count > mostRegistersInRange)
      reader.fail("a count of registers");
    for (std::uint64_t index = 0; index < count; ++index)
      result.names.push_back(stem + std::to_string(index));
    reader.expect(">");
  } while (reader.accept(","));
  reader.expect(";");
  return result;
}

} // namespace

std::vector<std::string_view> lex(std::string_view text) {
  std::vector<std::string_view> words;
  for (Reader reader(text); !reader.peek().empty();)
    words.push_back(reader.take());
  return words;
}

std::vector<Statement> parse(std::string_view text) {
  std::vector<Statement> result;
  for (Reader reader(text); !reader.peek().empty();) {
    if (reader.accept(";"))
      continue;
    if (reader.accept("{")) {
      result.emplace_back(Brace::Open);
    } else if (reader.accept("}")) {
      result.emplace_back(Brace::Close);
    } else if (reader.peek().starts_with('.')) {
      result.emplace_back(readDeclaration(reader));
    } else if (reader.peekSecond() == ":") {
      result.emplace_back(Label{reader.name()});
      reader.take();
    } else {
      result.emplace_back(reader.instruction());
    }
  }
  return result;
}

} // namespace hipshift::ptx
