#include "lib/buildfile/read/cmake/syntax.h"

#include "lib/support/text.h"

namespace hipshift::buildfile::cmake {
namespace {

constexpr std::size_t none = std::string_view::npos;

class Parser {
public:
  explicit Parser(std::string_view text) : all_(wholeText(text)), text_(all_.text) {}

  Script run() {
    Script script;
    while (skipSpace()) {
      const std::size_t start = next_;
      std::optional<Invocation> command = invocation();
      if (!command) {
        script.error = all_.slice(start).begin;
        break;
      }
      script.commands.push_back(std::move(*command));
    }
    return script;
  }

private:
  /// The length of the `[==[` at `index`, or 0.
  [[nodiscard]] std::size_t bracketLength(std::size_t index) const {
    if (index >= text_.size() || text_[index] != '[')
      return 0;
    const std::size_t second = text_.find_first_not_of('=', index + 1);
    return second != none && text_[second] == '[' ? second + 1 - index : 0;
  }

  [[nodiscard]] std::size_t bracketEnd(std::size_t index) const {
    const std::size_t length = bracketLength(index);
    const std::size_t close = text_.find("]" + std::string(length - 2, '=') + "]", index + length);
    return close == none ? none : close + length;
  }

  [[nodiscard]] std::size_t quoteEnd(std::size_t index) const {
    for (++index; index < text_.size(); index += text_[index] == '\\' ? 2 : 1)
      if (text_[index] == '"')
        return index + 1;
    return none;
  }

  /// An unquoted argument may hold quotations and Make's references, as in -Da="b c" and $(NAME).
  [[nodiscard]] std::size_t unquotedEnd(std::size_t index) const {
    while (index < text_.size() && !contains(" \t\r\n()#", text_.substr(index, 1))) {
      if (text_[index] == '"')
        index = quoteEnd(index);
      else if (text_.substr(index).starts_with("$("))
        index = std::max(referenceEnd(text_, index), index + 1);
      else
        index = std::min(index + (text_[index] == '\\' ? 2 : 1), text_.size());
    }
    return index;
  }

  /// Passes blanks and comments, and says whether any text is left.
  bool skipSpace() {
    while ((next_ = text_.find_first_not_of(" \t\r\n", next_)) != none && text_[next_] == '#')
      next_ = bracketLength(next_ + 1) > 0 ? bracketEnd(next_ + 1) : text_.find('\n', next_);
    return next_ != none;
  }

  std::optional<Argument> argument() {
    const std::size_t start = next_;
    std::size_t delimiter = bracketLength(start);
    if (delimiter > 0) {
      next_ = bracketEnd(start);
    } else if (text_[start] == '"') {
      delimiter = 1;
      next_ = quoteEnd(start);
    } else {
      next_ = std::max(unquotedEnd(start), start + 1);
    }
    if (next_ == none)
      return std::nullopt;
    const Word whole = all_.slice(start, next_ - start);
    return Argument{whole, whole.slice(delimiter, whole.text.size() - 2 * delimiter)};
  }

  std::optional<Invocation> invocation() {
    const std::size_t start = next_;
    while (next_ < text_.size() && isNameCharacter(text_[next_]))
      ++next_;
    Invocation command{.nameWord = all_.slice(start, next_ - start)};
    command.name = toLower(command.nameWord.text);
    next_ = text_.find_first_not_of(" \t", next_);
    if (command.name.empty() || next_ == none || text_[next_] != '(')
      return std::nullopt;
    ++next_;
    for (int depth = 1; skipSpace();) {
      depth += static_cast<int>(text_[next_] == '(') - static_cast<int>(text_[next_] == ')');
      if (depth == 0) {
        command.whole = all_.slice(start, ++next_ - start);
        return command;
      }
      const std::optional<Argument> found = argument();
      if (!found)
        break;
      command.arguments.push_back(*found);
    }
    return std::nullopt;
  }

  Word all_;
  std::string_view text_;
  std::size_t next_ = 0;
};

} // namespace

bool Invocation::has(std::string_view content) const {
  return std::ranges::any_of(arguments,
                             [&](const Argument &argument) { return argument.content.text == content; });
}

Script parse(std::string_view text) { return Parser(text).run(); }

} // namespace hipshift::buildfile::cmake
