#include "tools/hipshift/configuration_options.h"

#include "lib/support/text.h"

#include <CLI/CLI.hpp>

namespace hipshift::cli {
namespace {

void setOption(CLI::Option &option, const std::vector<std::string> &values) {
  option.clear();
  option.add_result(values);
  option.run_callback();
}

} // namespace

void ConfigurationOptions::describe(CLI::App &app, std::vector<fs::path> &inputs) {
  // Just before parsing, when the command has all its options.
  app.preparse_callback([this, &app](std::size_t) {
    for (CLI::Option *option : app.get_options())
      option->each([this, option](const std::string &value) { given[option->get_name()].push_back(value); });
  });
  app.add_option_function<std::string>(
         "--input", [&inputs](const std::string &path) { inputs.emplace_back(path); },
         "Put this file or folder in the program's working folder")
      ->trigger_on_parse();
  const std::string group(pipeline::configurationName);
  app.add_option("--only", only, "The programs to work on, by name")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->group(group);
  app.add_option("--machines", machinesFile, "Take machines from this file too")->group(group);
}

pipeline::Configuration ConfigurationOptions::load(const fs::path &source) const {
  const fs::path file = source.extension() == ".toml" ? source : source / pipeline::configurationName;
  pipeline::Configuration configuration =
      file == source || fs::exists(file) ? pipeline::readConfiguration(file) : pipeline::Configuration();
  if (!machinesFile.empty()) {
    const std::vector<run::Machine> own = pipeline::readConfiguration(machinesFile).machines;
    configuration.machines.insert(configuration.machines.begin(), own.begin(), own.end());
  }

  std::vector<std::string> names(configuration.programs.size());
  std::ranges::transform(configuration.programs, names.begin(), &pipeline::ProgramEntry::name);
  for (const std::string &name : only)
    if (std::ranges::count(names, name) == 0)
      throw names.empty()
          ? badInput("--only needs a {}, and {} has none", pipeline::configurationName, source.string())
          : badInput("{} has no program '{}'; choose from {}", file.string(), name, join(names, ", "));
  if (!only.empty())
    std::erase_if(configuration.programs, [&](const pipeline::ProgramEntry &program) {
      return std::ranges::count(only, program.name) == 0;
    });
  return configuration;
}

void ConfigurationOptions::applySettings(const pipeline::ProgramEntry &program,
                                         const std::function<void(CLI::App &)> &describe) const {
  CLI::App app;
  describe(app);
  for (const pipeline::Setting &setting : program.settings) {
    CLI::Option *option = app.get_option_no_throw(setting.option);
    if (option == nullptr || (!setting.accumulates && given.contains(setting.option)))
      continue;
    try {
      if (option->get_trigger_on_parse())
        for (const std::string &value : setting.values)
          setOption(*option, {value});
      else
        setOption(*option, setting.values);
    } catch (const std::runtime_error &error) {
      throw badInput("{}: {}", setting.origin, replaceAll(error.what(), option->get_name() + ": ", ""));
    }
  }
}

} // namespace hipshift::cli
