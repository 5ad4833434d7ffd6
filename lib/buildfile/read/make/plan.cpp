#include "lib/buildfile/read/make/plan.h"

#include "lib/buildfile/read/make/functions.h"
#include "lib/source/language.h"
#include "lib/support/text.h"
#include <ranges>

namespace hipshift::buildfile::make {
namespace {

constexpr int longestChain = 200;

bool isPattern(std::string_view target) { return contains(target, "%"); }

/// A word ahead of the program: a launcher, a keyword of the shell, or a variable for the environment.
bool precedesProgram(std::string_view word) {
  return isOneOf(word, {"", "ccache", "sccache", "time", "env", "exec", "do", "then", "else"}) ||
         (contains(word, "=") && !word.starts_with('-'));
}

class Planner {
public:
  explicit Planner(const Reading &reading) : reading_(reading) {
    Variables variables = reading.variables;
    searchPath_ = blankSeparated(replaceAll(variables.expand(". $(VPATH)"), ":", " "));
    defaultGoal_ = trim(variables.valueOf(".DEFAULT_GOAL"));
    for (const Rule &rule : reading.rules)
      for (const std::string &target : rule.targets) {
        if (isPattern(target)) {
          patterns_.emplace_back(target, &rule);
          continue;
        }
        explicit_.emplace(target, &rule);
        if (defaultGoal_.empty() && (!target.starts_with('.') || contains(target, "/")))
          defaultGoal_ = target;
      }
  }

  Plan run() {
    Variables scope = reading_.variables;
    for (const std::string &goal : reading_.goals.empty() ? Arguments{defaultGoal_} : reading_.goals)
      visit(goal, {}, scope, 0);
    // Where the list of objects comes from a shell, any pattern rule may serve the default goal.
    const bool hidesTargets =
        std::ranges::any_of(visited_, [](const std::string &name) { return !isKnown(name); });
    isDefault_ = false;
    for (const auto &[target, rule] : explicit_)
      if (!target.starts_with('.'))
        visit(target, {}, scope, 0);
    isDefault_ = hidesTargets;
    for (const auto &[pattern, rule] : patterns_)
      if (!used_.contains(rule) && !rule->place.file.empty()) {
        const std::string stem{unknownText};
        addSteps(*rule, withStem(pattern, stem), stem, prerequisitesOf(*rule, stem), scope, 0);
      }
    return std::move(plan_);
  }

private:
  static Arguments prerequisitesOf(const Rule &rule, const std::string &stem) {
    Arguments names = rule.prerequisites;
    for (std::string &name : names)
      name = withStem(name, stem);
    return names;
  }

  /// Where a file is found, through VPATH if need be.
  [[nodiscard]] std::optional<std::string> locate(const std::string &name) const {
    for (const std::string &folder : searchPath_)
      if (std::error_code missing; fs::exists(reading_.folder / folder / name, missing))
        return folder == "." ? name : (fs::path(folder) / name).string();
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::pair<const Rule *, std::string>>
  patternRuleFor(const std::string &target) const {
    for (const auto &[pattern, rule] : patterns_) {
      const std::optional<std::string> stem = stemOf(pattern, target);
      if (!stem || rule->recipe.empty())
        continue;
      const std::string first =
          rule->prerequisites.empty() ? "." : withStem(rule->prerequisites.front(), *stem);
      const bool isListed = std::ranges::any_of(rulesFor(target), [&](const Rule *other) {
        return std::ranges::count(other->prerequisites, first) > 0;
      });
      if (locate(first) || explicit_.contains(first) || isListed)
        return std::pair(rule, *stem);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<const Rule *> rulesFor(const std::string &target) const {
    std::vector<const Rule *> rules;
    for (auto [entry, end] = explicit_.equal_range(target); entry != end; ++entry)
      rules.push_back(entry->second);
    return rules;
  }

  void visit(const std::string &target, const Place &neededBy, Variables &outer, int depth) {
    if (depth > longestChain || target == "|" || !visited_.insert(target).second)
      return;
    std::optional<Variables> own;
    for (const TargetVariable &variable : reading_.targetVariables)
      if (std::ranges::any_of(variable.targets,
                              [&](const std::string &name) { return stemOf(name, target).has_value(); }))
        (own ? *own : own.emplace(outer)).assign(variable.name, variable.operation, variable.value);
    Variables &scope = own ? *own : outer;

    std::vector<std::pair<const Rule *, std::string>> rules;
    for (const Rule *rule : rulesFor(target))
      rules.emplace_back(rule,
                         stemOf(rule->targetPattern, target).value_or(fs::path(target).replace_extension()));
    // The rule with the recipe comes first, since its first prerequisite is `$<`.
    std::ranges::stable_partition(rules, [](const auto &entry) { return !entry.first->recipe.empty(); });
    if (rules.empty() || rules.front().first->recipe.empty())
      if (const auto implicit = patternRuleFor(target))
        rules.insert(rules.begin(), *implicit);
    if (rules.empty()) {
      plan_.inputs.push_back({locate(target).value_or(target), neededBy, isDefault_});
      return;
    }
    Arguments all;
    for (const auto &[rule, stem] : rules) {
      bool onlyOrders = false;
      for (const std::string &name : prerequisitesOf(*rule, stem)) {
        visit(name, rule->place, scope, depth + 1);
        onlyOrders = onlyOrders || name == "|";
        if (!onlyOrders)
          all.push_back(locate(name).value_or(name));
      }
    }
    addSteps(*rules.front().first, target, rules.front().second, all, scope, depth);
  }

  void addSteps(const Rule &rule, const std::string &target, const std::string &stem,
                const Arguments &prerequisites, Variables &scope, int depth) {
    used_.insert(&rule);
    std::map<std::string, Arguments> loopValues;
    for (const Place &line : rule.recipe)
      for (const Words &words : simpleCommands(line.word)) {
        scope.set("@", target);
        scope.set("*", stem);
        scope.set("<", prerequisites.empty() ? "" : prerequisites.front());
        for (const char *name : {"^", "+", "?"})
          scope.set(name, join(prerequisites, " "));
        Step step = expandStep(words, scope);
        step.file = line.file;
        step.rule = rule.place;
        if (step.words.empty())
          continue;
        followShellLoop(step, loopValues);
        if (step.program() == "make" && !step.has("-C") && !step.has("-f"))
          for (const std::string &goal : step.arguments())
            if (explicit_.contains(goal))
              visit(goal, rule.place, scope, depth + 1);
        plan_.steps.push_back(std::move(step));
      }
  }

  /// In `for file in a.c b.c; do cc -c $$file; done`, the variable stands for all its values.
  static void followShellLoop(Step &step, std::map<std::string, Arguments> &values) {
    if (const Arguments words = step.arguments(); words.size() > 3 && words[0] == "for" && words[2] == "in")
      values["$" + words[1]] = values["${" + words[1] + "}"] = Arguments(words.begin() + 3, words.end());
    for (Arguments &expansion : step.expansions | std::views::drop(1))
      if (expansion.size() == 1 && values.contains(expansion.front()))
        expansion = values.at(expansion.front());
  }

  Step expandStep(const Words &words, Variables &scope) const {
    Step step{.file = {}, .rule = {}, .isDefault = isDefault_};
    for (const Word &word : words) {
      Arguments expansion = scope.expandToArguments(word.text);
      while (step.words.empty() && !expansion.empty()) {
        expansion.front().erase(0, expansion.front().find_first_not_of("@+"));
        if (!precedesProgram(expansion.front()))
          break;
        expansion.erase(expansion.begin());
      }
      if (step.words.empty() && expansion.empty())
        continue;
      step.words.push_back(word);
      step.expansions.push_back(std::move(expansion));
    }
    return step;
  }

  const Reading &reading_;
  Arguments searchPath_;
  std::string defaultGoal_;
  std::multimap<std::string, const Rule *> explicit_;
  std::vector<std::pair<std::string, const Rule *>> patterns_;
  std::set<std::string> visited_;
  std::set<const Rule *> used_;
  bool isDefault_ = true;
  Plan plan_;
};

} // namespace

Arguments Step::arguments() const {
  Arguments all;
  for (const Arguments &expansion : expansions)
    all.insert(all.end(), expansion.begin(), expansion.end());
  return all;
}

std::string Step::program() const { return fs::path(expansions.front().front()).filename(); }

bool Step::has(std::string_view argument) const {
  return std::ranges::any_of(expansions, [&](const Arguments &expansion) {
    return std::ranges::find(expansion, argument) != expansion.end();
  });
}

Arguments Step::sources() const {
  Arguments files = arguments();
  std::erase_if(files, [](const std::string &argument) {
    return argument.starts_with('-') ||
           source::languageOf(argument).value_or(source::Language::Header) == source::Language::Header;
  });
  return files;
}

Plan planOf(const Reading &reading) { return Planner(reading).run(); }

} // namespace hipshift::buildfile::make
