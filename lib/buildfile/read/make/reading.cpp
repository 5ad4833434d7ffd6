#include "lib/buildfile/read/make/reading.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/support/text.h"

namespace hipshift::buildfile::make {
namespace {

using Kind = Statement::Kind;

constexpr std::size_t mostEvaluatedTexts = 5'000;
constexpr int deepestReading = 32;

constexpr std::string_view builtInRules = "%.o: %.c\n\t$(COMPILE.c) -o $@ $<\n"
                                          "%.o: %.cc\n\t$(COMPILE.cc) -o $@ $<\n"
                                          "%.o: %.cpp\n\t$(COMPILE.cpp) -o $@ $<\n"
                                          "%: %.o\n\t$(LINK.o) $^ $(LOADLIBES) $(LDLIBS) -o $@\n"
                                          "%: %.cpp\n\t$(LINK.cpp) $^ $(LOADLIBES) $(LDLIBS) -o $@\n";

class Reader {
public:
  Reader(Reading &reading, const Texts &texts)
      : reading_(reading), variables_(reading.variables), texts_(texts) {}

  void readFile(const fs::path &file, bool isActive) {
    if (!reading_.files.contains(file))
      reading_.files[file] = texts_.contains(file) ? texts_.at(file) : readBuildFile(file);
    if (!open_.insert(file).second)
      return;
    if (isActive)
      variables_.assign("MAKEFILE_LIST", "+=", file.lexically_relative(reading_.folder).string());
    read(file, reading_.files[file], isActive);
    // One reading in a branch that is not taken is enough to list what it includes.
    if (isActive)
      open_.erase(file);
  }

  void read(const fs::path &file, std::string_view text, bool isActive) {
    if (depth_ >= deepestReading)
      return;
    ++depth_;
    std::vector<Branch> branches = {{.isActive = isActive, .isDecided = true}};
    std::optional<std::size_t> rule;
    for (const Statement &statement : parse(text)) {
      if (statement.kind == Kind::If || statement.kind == Kind::Else || statement.kind == Kind::EndIf)
        branch(statement, branches);
      else if (statement.kind == Kind::Include)
        include(file, statement, branches.back().isActive);
      else if (branches.back().isActive)
        execute(file, statement, rule);
      if (statement.kind == Kind::Assignment && branches.back().isActive && branches.back().isGuessed)
        reading_.guessedValues.push_back(statement.value.text);
      for (std::string &evaluated : variables_.takeEvaluated())
        if (reading_.evaluatedTexts.size() < mostEvaluatedTexts)
          read({}, reading_.evaluatedTexts.emplace_back(std::move(evaluated)), true);
    }
    --depth_;
  }

private:
  struct Branch {
    bool isActive = false;
    /// No later `else` of this conditional can be taken.
    bool isDecided = false;
    bool isGuessed = false;
  };

  void branch(const Statement &statement, std::vector<Branch> &branches) {
    if (statement.kind == Kind::If)
      branches.push_back({.isDecided = !branches.back().isActive, .isGuessed = branches.back().isGuessed});
    if (branches.size() == 1)
      return;
    if (statement.kind == Kind::EndIf) {
      branches.pop_back();
      return;
    }
    Branch &current = branches.back();
    current.isActive = !current.isDecided && holds(statement.name.text, statement.value.text, current);
    current.isDecided = current.isDecided || current.isActive;
  }

  bool holds(std::string_view keyword, std::string_view condition, Branch &branch) {
    if (keyword.empty())
      return true;
    const auto noted = [&](std::string value) {
      branch.isGuessed = branch.isGuessed || !isKnown(value);
      return value;
    };
    if (keyword.ends_with("def"))
      return noted(variables_.valueOf(variables_.expand(condition))).empty() == (keyword == "ifndef");
    std::vector<std::string> sides;
    if (const std::size_t comma = findOutsideReferences(condition, ",");
        condition.starts_with('(') && comma < condition.size() - 1)
      sides = {std::string(condition.substr(1, comma - 1)),
               std::string(condition.substr(comma + 1, condition.size() - comma - 2))};
    else
      for (const Word &word : shellWords({condition, 0}))
        sides.push_back(unquoted(word.text));
    sides.resize(2);
    return (trim(noted(variables_.expand(sides[0]))) == trim(noted(variables_.expand(sides[1])))) ==
           (keyword == "ifeq");
  }

  void include(const fs::path &file, const Statement &statement, bool isActive) {
    for (const Word &word : shellWords(statement.value))
      for (const std::string &name : blankSeparated(variables_.expand(word.text))) {
        // Dependency lists are the compiler's output, and say nothing of how it is called.
        if (!isKnown(name) || name.ends_with(".d"))
          continue;
        const fs::path included = (reading_.folder / name).lexically_normal();
        reading_.inclusions.push_back({{file, word}, included, isActive && statement.name.text == "i"});
        if (std::error_code missing; texts_.contains(included) || fs::is_regular_file(included, missing))
          readFile(included, isActive);
      }
  }

  void execute(const fs::path &file, const Statement &statement, std::optional<std::size_t> &rule) {
    const std::string name = variables_.expand(statement.name.text);
    const std::vector<std::string> targets = blankSeparated(variables_.expand(statement.targets.text));
    if (statement.kind == Kind::Assignment && !statement.targets.text.empty()) {
      reading_.targetVariables.push_back(
          {targets, name, std::string(statement.operation.text), std::string(statement.value.text)});
    } else if (statement.kind == Kind::Assignment) {
      variables_.assign(name, statement.operation.text, statement.value.text);
      if (statement.isExported)
        reading_.exportedNames.insert(name);
    } else if (statement.kind == Kind::Recipe) {
      if (rule)
        reading_.rules[*rule].recipe.push_back({file, statement.value});
    } else if (statement.kind == Kind::Rule) {
      rule = reading_.rules.size();
      reading_.rules.push_back(makeRule(targets, {file, statement.value}));
    } else if (const std::vector<std::string> names = blankSeparated(variables_.expand(statement.value.text));
               statement.kind == Kind::Export) {
      reading_.exportedNames.insert(names.begin(), names.end());
      reading_.exportsAll = reading_.exportsAll || names.empty();
    }
  }

  Rule makeRule(const std::vector<std::string> &targets, const Place &prerequisites) {
    Rule rule{.targets = targets, .place = prerequisites};
    std::string listed = variables_.expand(prerequisites.word.text);
    if (const std::size_t colon = listed.find(':'); colon != std::string::npos) {
      rule.targetPattern = trim(std::string_view(listed).substr(0, colon));
      listed.erase(0, colon + 1);
    }
    rule.prerequisites = blankSeparated(listed);
    // `.cu.o:` is the old spelling of `%.o: %.cu`.
    if (const std::vector<std::string_view> parts =
            split(targets.empty() ? std::string_view() : targets.front(), '.');
        parts.size() == 3 && parts[0].empty() && !parts[1].empty() && rule.prerequisites.empty()) {
      rule.prerequisites = {"%." + std::string(parts[1])};
      rule.targets = {"%." + std::string(parts[2])};
    }
    return rule;
  }

  Reading &reading_;
  Variables &variables_;
  const Texts &texts_;
  std::set<fs::path> open_;
  int depth_ = 0;
};

} // namespace

Reading::Reading(const fs::path &makefile, const Texts &texts,
                 const std::map<std::string, std::string> &inherited,
                 const std::vector<std::string> &arguments)
    : folder(makefile.parent_path()), variables(folder) {
  for (const auto &[name, value] : inherited)
    variables.set(name, value);
  for (const std::string &argument : arguments) {
    if (argument.starts_with('-'))
      continue;
    if (const std::size_t equals = argument.find('='); equals != std::string::npos)
      variables.fix(argument.substr(0, equals), argument.substr(equals + 1));
    else
      goals.push_back(argument);
  }
  Reader reader(*this, texts);
  reader.readFile(makefile, true);
  reader.read({}, builtInRules, true);
}

std::map<std::string, std::string> Reading::exported() {
  const Variables defaults(folder);
  std::map<std::string, std::string> values;
  for (const std::string &name : variables.names())
    if (exportedNames.contains(name) || (exportsAll && name != "MAKEFILE_LIST" &&
                                         (!defaults.isDefined(name) || isOneOf(name, {"CC", "CXX"}))))
      values[name] = variables.valueOf(name);
  return values;
}

} // namespace hipshift::buildfile::make
