#include "lib/rules/build_rules.h"

#include "lib/formats/toml_file.h"
#include "lib/rules/rules.h"
#include "lib/support/text.h"

namespace hipshift::rules {
namespace {

using View = toml::node_view<const toml::node>;

std::vector<std::string> strings(View node) {
  std::vector<std::string> all;
  if (const toml::array *array = node.as_array())
    for (const toml::node &item : *array)
      all.emplace_back(item.value_or(""));
  return all;
}

std::map<std::string, std::string, std::less<>> pairs(View node) {
  std::map<std::string, std::string, std::less<>> all;
  if (const toml::table *table = node.as_table())
    for (const auto &[key, value] : *table)
      all.emplace(key.str(), value.value_or(""));
  return all;
}

NvccOption readOption(View entry) {
  using Kind = NvccOption::Kind;
  static const std::map<std::string, Kind> kinds = {{"", Kind::Plain},
                                                    {"architecture", Kind::Architecture},
                                                    {"host", Kind::Host},
                                                    {"linker", Kind::Linker},
                                                    {"standard", Kind::Standard}};
  const Kind kind = kinds.at(entry["kind"].value_or(""));
  return {.kind = kind,
          .takesValue = kind != Kind::Plain || entry["values"] || entry["takes_value"].value_or(false),
          .isCommon = entry["common"].value_or(false),
          .hip = entry["hip"].value<std::string>(),
          .values = pairs(entry["values"]),
          .note = entry["note"].value_or(""),
          .advice = entry["advice"].value_or("")};
}

BuildRules load() {
  const toml::table file = formats::readVersionedToml(rulesFolder() / "builds/nvcc.toml", 1);
  BuildRules rules;
  for (const toml::node &entry : *file["options"].as_array())
    for (const std::string &name : strings(View(entry)["names"]))
      rules.options.emplace(name, readOption(View(entry)));
  for (const toml::node &node : *file["libraries"].as_array()) {
    const View entry(node);
    rules.libraries.push_back({.cuda = strings(entry["cuda"]),
                               .hip = entry["hip"].value_or(""),
                               .package = entry["package"].value_or(""),
                               .target = entry["target"].value_or(""),
                               .cudaPrefix = entry["prefixes"][0].value_or(""),
                               .hipPrefix = entry["prefixes"][1].value_or(""),
                               .advice = entry["advice"].value_or("")});
  }
  for (const std::string &tool : strings(file["tools"]))
    rules.tools.insert(tool);
  for (const std::string &variable : strings(file["toolkit_variables"]))
    rules.toolkitVariables.insert(variable);
  rules.cmakeVariables = pairs(file["cmake_variables"]);
  return rules;
}

} // namespace

const GpuLibrary *BuildRules::library(std::string_view cudaName) const {
  const std::string_view name = cudaName.substr(0, cudaName.find("_static"));
  const auto found = std::ranges::find_if(libraries, [&](const GpuLibrary &library) {
    return std::ranges::find(library.cuda, name) != library.cuda.end();
  });
  return found != libraries.end() ? &*found : nullptr;
}

const BuildRules &buildRules() {
  static const BuildRules rules = load();
  return rules;
}

} // namespace hipshift::rules
