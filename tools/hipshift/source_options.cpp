#include "tools/hipshift/source_options.h"

#include <CLI/CLI.hpp>

namespace hipshift::cli {

void addSourceOptions(CLI::App &app, project::SourceOptions &input) {
  app.add_option("SRC", input.source, "A source file or a folder")->required();
  const auto addCompilerFlag = [&](const std::string &prefix, const std::string &name,
                                   const std::string &help) {
    const auto append = [&input, prefix](const std::string &value) {
      input.compilerFlags.push_back(prefix + value);
    };
    app.add_option_function<std::string>(name, append, help)->trigger_on_parse();
  };
  addCompilerFlag("-I", "-I", "Add an include folder");
  addCompilerFlag("-D", "-D", "Define a macro");
  addCompilerFlag("-std=", "--std", "The C++ standard, such as c++20 (default c++17)");
  app.add_option("-p,--database", input.scan.database,
                 "Take flags from this compile_commands.json, or the one in this folder");
  app.add_option("--include", input.scan.included,
                 "Work only on the files that match, and the headers that they include")
      ->allow_extra_args(false);
  app.add_option("--exclude", input.scan.excluded, "Leave the files that match as they are")
      ->allow_extra_args(false);
  app.add_option("--rules", input.ruleFiles, "Add or override rules with this file")->allow_extra_args(false);
  app.add_option("-j,--jobs", input.jobs, "Files to work on at once")->check(CLI::Range(1, 512));
}

} // namespace hipshift::cli
