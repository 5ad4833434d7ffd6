#include "verify/pipeline/configuration.h"

#include "lib/formats/toml_file.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <limits>

namespace hipshift::pipeline {
namespace {

constexpr int configurationFormat = 1;

enum class Kind { Text, Texts, Path, Paths, Number, Switch, OffSwitch, Tolerances };

struct OptionKey {
  std::string_view key;
  std::string_view option;
  Kind kind;
  bool accumulates = false;
};

const std::vector<OptionKey> optionKeys = {
    {"targets", "--on", Kind::Texts},
    {"hip", "--hip", Kind::Path},
    {"reference", "--reference", Kind::Path},
    {"inputs", "--input", Kind::Paths, true},
    {"keep_links", "--keep-link", Kind::Texts, true},
    {"include_folders", "-I", Kind::Paths, true},
    {"defines", "-D", Kind::Texts, true},
    {"std", "--std", Kind::Text},
    {"database", "--database", Kind::Path},
    {"include", "--include", Kind::Texts},
    {"exclude", "--exclude", Kind::Texts},
    {"rules", "--rules", Kind::Paths},
    {"build", "--build", Kind::Text},
    {"build_arguments", "--build-arg", Kind::Texts},
    {"executable", "--program", Kind::Text},
    {"command", "--command", Kind::Text},
    {"launcher", "--launcher", Kind::Text},
    {"repeat", "--repeat", Kind::Number},
    {"warm_up", "--warm-up", Kind::Number},
    {"timeout", "--timeout", Kind::Number},
    {"kernel_times", "--kernel-times", Kind::Switch},
    {"fail_if_slower", "--fail-if-slower", Kind::Number},
    {"same_within", "--same-within", Kind::Number},
    {"trace", "--no-trace", Kind::OffSwitch},
    {"trace_runs", "--trace-runs", Kind::Number},
    {"trace_limit", "--trace-limit", Kind::Text},
    {"every_launch", "--every-launch", Kind::Switch},
    {"devices", "--devices", Kind::Number},
    {"memory_checks", "--no-memory-checks", Kind::Switch},
    {"zeroed_memory", "--zeroed-memory", Kind::Switch},
    {"lockstep", "--lockstep", Kind::Switch},
    {"race_checks", "--no-race-checks", Kind::Switch},
    {"schedules", "--schedules", Kind::Number},
    {"expect_status", "--expect-status", Kind::Number},
    {"rtol", "--rtol", Kind::Number},
    {"atol", "--atol", Kind::Number},
    {"ignore", "--ignore", Kind::Texts},
    {"result", "--result", Kind::Texts},
    {"line", "--line", Kind::Tolerances, true},
    {"buffer", "--buffer", Kind::Tolerances, true},
    {"file", "--file", Kind::Tolerances, true},
};

/// A key with its value, read as one type or refused with its line.
class Item {
public:
  Item(const fs::path &file, std::string_view key, const toml::node &value)
      : file_(file), key_(key), value_(value) {}

  [[nodiscard]] std::string_view key() const { return key_; }
  [[nodiscard]] std::string origin() const {
    return fmt::format("{}:{}: {}", file_.string(), value_.source().begin.line, printable(key_));
  }
  [[nodiscard]] Error refusal(std::string_view problem) const { return badInput("{} {}", origin(), problem); }
  [[nodiscard]] Error unknown() const { return refusal("is not a key that can stand here"); }

  [[nodiscard]] std::string text() const {
    std::string text = exactly<std::string>("must be a string");
    return text.find('\0') == std::string::npos ? text : throw refusal("must not hold a NUL character");
  }
  [[nodiscard]] bool truth() const { return exactly<bool>("must be true or false"); }
  [[nodiscard]] bool isText() const { return value_.is_string(); }
  [[nodiscard]] int count() const {
    const auto count = exactly<std::int64_t>("must be a whole number");
    return count >= 0 && count <= std::numeric_limits<int>::max() ? static_cast<int>(count)
                                                                  : throw refusal("is out of range");
  }
  [[nodiscard]] std::string number() const {
    return value_.is_integer() ? fmt::to_string(exactly<std::int64_t>(""))
                               : fmt::to_string(exactly<double>("must be a number"));
  }
  [[nodiscard]] std::string path() const {
    return (fs::canonical(fs::absolute(file_).parent_path()) / text()).lexically_normal();
  }

  [[nodiscard]] std::vector<Item> elements() const {
    if (!value_.is_array())
      throw refusal(value_.is_table() ? "must be a list: write its header in double brackets"
                                      : "must be a list");
    std::vector<Item> items;
    for (const toml::node &element : *value_.as_array())
      items.emplace_back(file_, key_, element);
    return items;
  }
  [[nodiscard]] std::vector<std::string> each(std::string (Item::*read)() const = &Item::text) const {
    std::vector<std::string> values;
    for (const Item &element : elements())
      values.push_back((element.*read)());
    return values;
  }
  [[nodiscard]] std::vector<Item> members() const {
    if (!value_.is_table())
      throw refusal("must be a table");
    std::vector<Item> items;
    for (const auto &[key, value] : *value_.as_table())
      items.emplace_back(file_, key.str(), value);
    return items;
  }

private:
  template <class Value> [[nodiscard]] Value exactly(std::string_view problem) const {
    const std::optional<Value> value = value_.value_exact<Value>();
    return value ? *value : throw refusal(problem);
  }

  const fs::path &file_;
  std::string_view key_;
  const toml::node &value_;
};

/// A table such as [[program.buffer]], as the command line spells it: PATTERN:SETTING,...
std::string toleranceRule(const Item &table) {
  std::string pattern;
  std::vector<std::string> settings;
  for (const Item &item : table.members()) {
    if (item.key() == "match")
      pattern = item.text();
    else if (isOneOf(item.key(), {"rtol", "atol", "ulps", "type"}))
      settings.push_back(
          fmt::format("{}={}", item.key(), item.key() == "type" ? item.text() : item.number()));
    else if (!isOneOf(item.key(), {"any_order", "signed_zero", "ignore"}))
      throw item.unknown();
    else if (item.truth())
      settings.push_back(replaceAll(item.key(), "_", "-"));
  }
  if (pattern.empty() || settings.empty())
    throw table.refusal("needs `match` and something to set");
  return pattern + ":" + join(settings, ",");
}

std::vector<std::string> valuesOf(const Item &item, Kind kind) {
  switch (kind) {
  case Kind::Text:
    return {item.text()};
  case Kind::Path:
    return {item.path()};
  case Kind::Paths:
    return item.each(&Item::path);
  case Kind::Number:
    return {item.number()};
  case Kind::Switch:
    return {item.truth() ? "true" : "false"};
  case Kind::OffSwitch:
    return {item.truth() ? "false" : "true"};
  case Kind::Texts:
  case Kind::Tolerances:
    break;
  }
  return item.each();
}

void addSetting(std::vector<Setting> &settings, const Item &item) {
  const auto known = std::ranges::find(optionKeys, item.key(), &OptionKey::key);
  if (known == optionKeys.end())
    throw item.unknown();
  const std::string option(known->option);
  if (!known->accumulates)
    std::erase_if(settings, [&](const Setting &earlier) { return earlier.option == option; });
  if (known->kind == Kind::Tolerances) {
    for (const Item &table : item.elements())
      settings.push_back({option, {toleranceRule(table)}, true, table.origin()});
  } else if (std::vector<std::string> values = valuesOf(item, known->kind); !values.empty()) {
    settings.push_back({option, std::move(values), known->accumulates, item.origin()});
  }
}

ProgramEntry readProgram(const Item &table, ProgramEntry program) {
  for (const Item &item : table.members()) {
    if (item.key() == "name" && table.key() == "program")
      program.name = item.text();
    else if (item.key() == "source")
      program.source = item.path();
    else if (item.key() == "arguments")
      program.arguments = item.each();
    else if (item.key() == "cuda_commands")
      program.cudaCommands = item.each();
    else if (item.key() == "hip_commands")
      program.hipCommands = item.each();
    else if (item.key() == "outputs")
      program.outputs = item.each();
    else
      addSetting(program.settings, item);
  }
  return program;
}

/// A program's name is also that of its folder under --keep.
void requireUsableName(const Item &table, const std::string &name, const std::vector<ProgramEntry> &earlier) {
  if (name.empty() || name.starts_with('.') || name.find_first_of("/,") != std::string::npos)
    throw table.refusal("needs a `name` that has no slash or comma and does not start with a dot");
  if (std::ranges::count(earlier, name, &ProgramEntry::name) > 0)
    throw table.refusal(fmt::format("has the name '{}', as an earlier one does", printable(name)));
}

run::SlurmOptions readSlurm(const Item &table) {
  run::SlurmOptions slurm;
  for (const Item &item : table.members()) {
    if (item.key() == "partition")
      slurm.partition = item.text();
    else if (item.key() == "gpus")
      slurm.gpus = item.isText() ? item.text() : std::to_string(item.count());
    else if (item.key() == "options")
      slurm.options = item.each();
    else if (item.key() == "queue_timeout")
      slurm.queueSeconds = item.count();
    else
      throw item.unknown();
  }
  return slurm;
}

run::Machine readMachine(const Item &table) {
  run::Machine machine{.name = std::string(table.key())};
  for (const Item &item : table.members()) {
    if (item.key() == "ssh")
      machine.host = item.text();
    else if (item.key() == "ssh_options")
      machine.sshOptions = item.each();
    else if (item.key() == "slurm")
      machine.slurm = readSlurm(item);
    else if (item.key() == "modules")
      machine.modules = item.each();
    else if (item.key() == "folder")
      machine.folder = item.text();
    else
      throw item.unknown();
  }
  if (machine.isLocal())
    throw table.refusal("needs `ssh`, `slurm` or both");
  if (std::ranges::any_of(machine.modules, [](const std::string &name) { return name.starts_with('-'); }))
    throw table.refusal("has a module whose name starts with '-', which `module` would take for an option");
  return machine;
}

} // namespace

Configuration readConfiguration(const fs::path &file) {
  const toml::table document = formats::readVersionedToml(file, configurationFormat);
  Configuration configuration{.file = file};
  ProgramEntry defaults{.source = fs::canonical(fs::absolute(file).parent_path())};
  if (const toml::node *table = document.get("defaults"))
    defaults = readProgram({file, "defaults", *table}, defaults);
  for (const Item &item : Item(file, "", document).members()) {
    if (item.key() == "machine") {
      std::ranges::transform(item.members(), std::back_inserter(configuration.machines), readMachine);
    } else if (item.key() == "program") {
      for (const Item &table : item.elements()) {
        ProgramEntry program = readProgram(table, defaults);
        requireUsableName(table, program.name, configuration.programs);
        configuration.programs.push_back(std::move(program));
      }
    } else if (!isOneOf(item.key(), {"format", "defaults"})) {
      throw item.unknown();
    }
  }
  if (configuration.programs.empty()) {
    defaults.name = fs::weakly_canonical(defaults.source).filename();
    configuration.programs.push_back(std::move(defaults));
  }
  return configuration;
}

} // namespace hipshift::pipeline
