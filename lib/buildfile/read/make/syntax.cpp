#include "lib/buildfile/read/make/syntax.h"

#include "lib/support/text.h"

namespace hipshift::buildfile::make {
namespace {

using Kind = Statement::Kind;
constexpr std::size_t none = std::string_view::npos;
constexpr int deepestCall = 32;

bool isEscaped(std::string_view text, std::size_t index) {
  std::size_t backslashes = 0;
  while (backslashes < index && text[index - backslashes - 1] == '\\')
    ++backslashes;
  return backslashes % 2 == 1;
}

/// The lines, joined where one ends in a backslash, without their final line ends.
Words logicalLines(Word all) {
  Words lines;
  std::size_t start = 0;
  for (std::size_t next = 0; next < all.text.size();) {
    const std::size_t newline = std::min(all.text.find('\n', next), all.text.size());
    const std::size_t end = newline > next && all.text[newline - 1] == '\r' ? newline - 1 : newline;
    next = newline + 1;
    if (isEscaped(all.text, end) && next < all.text.size())
      continue;
    lines.push_back(all.slice(start, end - start));
    start = next;
  }
  return lines;
}

Word withoutComment(Word line) { return line.slice(0, findOutsideReferences(line.text, "#")).trimmed(); }

/// Takes `keyword` from the start of `line`, unless it is the name of a variable that is being set.
bool takeKeyword(Word &line, std::string_view keyword) {
  if (!line.text.starts_with(keyword))
    return false;
  const Word rest = line.slice(keyword.size());
  if (!rest.text.empty() && blankAt(rest.text, 0) == 0 && rest.text.front() != '(')
    return false;
  const Word operand = rest.trimmed();
  if (std::ranges::any_of(std::initializer_list<const char *>{"=", ":", "+=", "?="},
                          [&](const char *start) { return operand.text.starts_with(start); }))
    return false;
  line = operand;
  return true;
}

std::optional<Statement> conditional(Word line) {
  if (takeKeyword(line, "endif"))
    return Statement{.kind = Kind::EndIf, .value = line};
  const bool isElse = takeKeyword(line, "else");
  for (const std::string_view keyword : {"ifeq", "ifneq", "ifdef", "ifndef"})
    if (const Word name = line.slice(0, keyword.size()); takeKeyword(line, keyword))
      return Statement{.kind = isElse ? Kind::Else : Kind::If, .name = name, .value = line};
  return isElse ? std::optional(Statement{.kind = Kind::Else, .value = line}) : std::nullopt;
}

/// Takes `export` and its like from the start of `line`, and says whether `export` was among them.
bool takeModifiers(Word &line) {
  bool isExported = false;
  for (;;) {
    if (takeKeyword(line, "export"))
      isExported = true;
    else if (!takeKeyword(line, "override") && !takeKeyword(line, "private"))
      return isExported;
  }
}

std::optional<Statement> assignment(Word line) {
  const bool isExported = takeModifiers(line);
  std::size_t start = findOutsideReferences(line.text, ":=;");
  const std::size_t equals = start == none ? none : line.text.find_first_not_of(':', start);
  if (equals == none || line.text[equals] != '=')
    return std::nullopt;
  if (start == equals && start > 0 && contains("+?!", line.text.substr(start - 1, 1)))
    --start;
  return Statement{.kind = Kind::Assignment,
                   .name = line.slice(0, start).trimmed(),
                   .operation = line.slice(start, equals + 1 - start),
                   .value = line.slice(equals + 1).trimmed(),
                   .isExported = isExported};
}

class Parser {
public:
  explicit Parser(std::string_view text) : text_{text, 0}, lines_(logicalLines(wholeText(text))) {}

  std::vector<Statement> run() {
    for (; next_ < lines_.size(); ++next_) {
      if (const Word line = lines_[next_]; inRule_ && line.text.starts_with('\t'))
        addRecipe(line);
      else if (const Word code = withoutComment(line); !code.text.empty())
        addStatement(code);
    }
    return std::move(statements_);
  }

private:
  void addRecipe(Word line) {
    std::size_t comment = 0;
    const Words words = shellWords(line);
    while (comment < words.size() && !words[comment].text.starts_with('#'))
      ++comment;
    const Word command = line.slice(0, comment < words.size() ? words[comment].begin - line.begin : none);
    statements_.push_back({.kind = Kind::Recipe, .value = command.trimmed()});
  }

  void addStatement(Word line) {
    if (const std::optional<Statement> found = conditional(line)) {
      statements_.push_back(*found);
      return;
    }
    inRule_ = false;
    Word rest = line;
    const bool isExported = takeModifiers(rest);
    if (takeKeyword(rest, "define"))
      addDefinition(rest);
    else if (takeKeyword(rest, "include") || takeKeyword(rest, "-include") || takeKeyword(rest, "sinclude"))
      statements_.push_back({.kind = Kind::Include, .name = line.slice(0, 1), .value = rest});
    else if (const std::optional<Statement> found = assignment(line))
      statements_.push_back(*found);
    else if (isExported)
      statements_.push_back({.kind = Kind::Export, .value = rest});
    else if (const std::size_t colon = findOutsideReferences(line.text, ":"); colon != none)
      addRule(line.slice(0, colon).trimmed(), line.slice(line.text.find_first_not_of(':', colon)));
    else
      statements_.push_back({.kind = Kind::Other, .value = line});
  }

  void addRule(Word targets, Word rest) {
    if (std::optional<Statement> specific = assignment(rest.trimmed())) {
      specific->targets = targets;
      statements_.push_back(*specific);
      return;
    }
    inRule_ = true;
    const std::size_t semicolon = findOutsideReferences(rest.text, ";");
    statements_.push_back(
        {.kind = Kind::Rule, .value = rest.slice(0, semicolon).trimmed(), .targets = targets});
    if (semicolon != none)
      addRecipe(rest.slice(semicolon + 1));
  }

  void addDefinition(Word heading) {
    Statement definition = assignment(heading).value_or(Statement{.kind = Kind::Assignment, .name = heading});
    const source::Offset start = lines_[next_].end();
    source::Offset end = start;
    for (int depth = 1; ++next_ < lines_.size(); end = lines_[next_].end()) {
      Word line = withoutComment(lines_[next_]);
      depth += takeKeyword(line, "define") ? 1 : -static_cast<int>(takeKeyword(line, "endef"));
      if (depth == 0)
        break;
    }
    definition.value = text_.slice(start, end - start).trimmed();
    statements_.push_back(definition);
  }

  Word text_;
  Words lines_;
  std::size_t next_ = 0;
  bool inRule_ = false;
  std::vector<Statement> statements_;
};

/// The last argument that a function takes keeps its commas.
std::size_t mostArguments(std::string_view function) {
  if (isOneOf(function, {"call", "or", "and"}))
    return none;
  if (isOneOf(function, {"subst", "patsubst", "wordlist", "foreach", "if"}))
    return 3;
  return isOneOf(function, {"findstring", "filter", "filter-out", "word", "addprefix", "addsuffix", "join"})
             ? 2
             : 1;
}

void addWordLists(Word range, int depth, std::vector<Words> &lists) {
  lists.push_back(shellWords(range));
  for (const Word &reference : depth < deepestCall ? referencesIn(range) : Words())
    if (const std::optional<FunctionCall> call = functionCall(reference);
        call && !isOneOf(call->name, {"info", "warning", "error"}))
      for (const Word &argument : call->arguments)
        addWordLists(argument, depth + 1, lists);
}

} // namespace

std::vector<Statement> parse(std::string_view text) { return Parser(text).run(); }

std::size_t findOutsideReferences(std::string_view text, std::string_view characters) {
  for (std::size_t index = 0; index < text.size(); index = std::max(referenceEnd(text, index), index + 1))
    if (characters.find(text[index]) != none && !isEscaped(text, index))
      return index;
  return none;
}

std::optional<FunctionCall> functionCall(Word reference) {
  const Word inner = reference.slice(2, reference.text.size() - 3);
  const std::size_t nameEnd = inner.text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-");
  if (nameEnd == 0 || nameEnd == none || blankAt(inner.text, nameEnd) == 0)
    return std::nullopt;
  FunctionCall call{.name = inner.text.substr(0, nameEnd), .arguments = {}};
  std::size_t start = std::min(inner.text.find_first_not_of(" \t", nameEnd), inner.text.size());
  int depth = 0;
  for (std::size_t index = start; index < inner.text.size(); ++index) {
    const char character = inner.text[index];
    depth += static_cast<int>(character == '(' || character == '{') -
             static_cast<int>(character == ')' || character == '}');
    if (character == ',' && depth == 0 && call.arguments.size() + 1 < mostArguments(call.name)) {
      call.arguments.push_back(inner.slice(start, index - start));
      start = index + 1;
    }
  }
  call.arguments.push_back(inner.slice(start));
  return call;
}

Words referencesIn(Word range) {
  Words references;
  for (std::size_t index = 0; index < range.text.size();) {
    const std::size_t end = referenceEnd(range.text, index);
    if (end > index)
      references.push_back(range.slice(index, end - index));
    index = std::max(end, index + 1);
  }
  return references;
}

std::vector<Words> wordLists(Word range) {
  std::vector<Words> lists;
  addWordLists(range, 0, lists);
  return lists;
}

std::vector<Words> simpleCommands(Word recipe) {
  std::vector<Words> commands(1);
  for (const Word &word : shellWords(recipe.slice(recipe.text.find_first_not_of("@-+ \t")))) {
    if (isShellOperator(word.text))
      commands.emplace_back();
    else
      commands.back().push_back(word);
  }
  std::erase_if(commands, [](const Words &command) { return command.empty(); });
  return commands;
}

} // namespace hipshift::buildfile::make
