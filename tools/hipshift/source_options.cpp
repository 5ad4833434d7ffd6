#include "cli/source_options.h"

#include "lib/rules/rules.h"

#include <CLI/CLI.hpp>

namespace hipshift {

void SourceOptions::describe(CLI::App &app) {
  app.add_option("SRC", source, "A source file or a folder")->required();
  const auto addCompilerFlag = [&](const std::string &prefix, const std::string &name,
                                   const std::string &help) {
    const auto append = [this, prefix](const std::string &value) { compilerFlags.push_back(prefix + value); };
    app.add_option_function<std::string>(name, append, help)->trigger_on_parse();
  };
  addCompilerFlag("-I", "-I", "Add an include folder");
  addCompilerFlag("-D", "-D", "Define a macro");
  addCompilerFlag("-std=", "--std", "The C++ standard, such as c++20 (default c++17)");
  app.add_option("-p,--database", scan.database,
                 "Take flags from this compile_commands.json, or the one in this folder");
  app.add_option("--include", scan.included,
                 "Work only on the files that match, and the headers that they include")
      ->allow_extra_args(false);
  app.add_option("--exclude", scan.excluded, "Leave the files that match as they are")
      ->allow_extra_args(false);
  app.add_option("--rules", ruleFiles, "Add or override rules with this file")->allow_extra_args(false);
  app.add_option("-j,--jobs", jobs, "Files to work on at once")->check(CLI::Range(1, 512));
}

const RuleSet &builtInRules() {
  static const RuleSet rules = RuleSet::builtIn();
  return rules;
}

RuleSet rulesFor(const SourceOptions &input) {
  RuleSet rules = RuleSet::builtIn();
  for (const fs::path &file : input.ruleFiles)
    rules.load(file);
  return rules;
}

Project scanSources(const SourceOptions &input, const RuleSet &rules) {
  return Project::scan(input.source, input.compilerFlags, rules, input.scan);
}

} // namespace hipshift
