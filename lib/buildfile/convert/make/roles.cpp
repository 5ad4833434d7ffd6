#include "lib/buildfile/convert/make/roles.h"

#include "lib/buildfile/convert/toolkit_paths.h"
#include "lib/rules/build_rules.h"
#include "lib/support/text.h"

namespace hipshift::buildfile::make {
namespace {

/// The variables that a text refers to, at any depth. A computed name gives its fixed start.
std::vector<std::string_view> referredNames(std::string_view text) {
  std::vector<std::string_view> names;
  for (std::size_t dollar = text.find('$'); dollar != std::string_view::npos;
       dollar = text.find('$', dollar + 1)) {
    std::string_view rest = text.substr(dollar + 1);
    if (!rest.starts_with('(') && !rest.starts_with('{'))
      continue;
    rest.remove_prefix(rest.substr(1).starts_with("call ") ? std::string_view("(call ").size() : 1);
    names.push_back(rest.substr(0, rest.find_first_of(" \t:,)}$")));
  }
  return names;
}

} // namespace

Roles::Roles(Reading &reading) {
  std::vector<Words> commands;
  for (const auto &[file, text] : reading.files)
    for (const Statement &statement : parse(text)) {
      findLibraries(statement.value);
      if (statement.kind == Statement::Kind::Assignment)
        values_.emplace(statement.name.text, statement.value);
      else if (statement.kind == Statement::Kind::Recipe)
        std::ranges::move(simpleCommands(statement.value), std::back_inserter(commands));
    }
  // A variable may hold one that holds nvcc.
  for (std::size_t known = 0; std::exchange(known, compilers_.size()) != compilers_.size();)
    for (const auto &[name, value] : values_)
      if (std::ranges::any_of(shellWords(value), [this](Word word) { return isNvcc(word); }))
        compilers_.insert(name);

  std::vector<std::string_view> pending(compilers_.begin(), compilers_.end());
  for (const Words &command : commands)
    if (std::ranges::any_of(command, [this](Word word) { return isNvcc(word); }))
      for (const Word &word : command)
        std::ranges::move(referredNames(word.text), std::back_inserter(pending));
  while (!pending.empty()) {
    const std::string_view name = pending.back();
    pending.pop_back();
    if (flags_.emplace(name).second)
      for (auto [entry, end] = values_.equal_range(name); entry != end; ++entry)
        std::ranges::move(referredNames(entry->second.text), std::back_inserter(pending));
  }
  findToolkit(reading);
}

void Roles::findLibraries(Word text) {
  for (const Word &word : shellWords(text))
    if (word.text.starts_with("-l$") || contains(word.text, "-l%") || contains(word.text, "addprefix -l,"))
      for (const std::string_view name : referredNames(word.text))
        libraries_.emplace(name);
}

void Roles::findToolkit(Reading &reading) {
  toolkit_ = rules::buildRules().toolkitVariables;
  for (const auto &[name, value] : values_) {
    const std::string expanded = reading.variables.expand(value.text);
    const Words folders = toolkitFolders({expanded, 0}, "cuda");
    const bool isInProject = isKnown(expanded) && !expanded.empty() &&
                             (!expanded.starts_with('/') || expanded.starts_with(reading.folder.string()));
    if (!folders.empty() && folders.front().text.size() + 1 >= expanded.size() &&
        contains(toLower(name), "cuda"))
      toolkit_.insert(name);
    else if (isInProject)
      toolkit_.erase(name);
  }
  for (const auto &[name, value] : values_)
    for (const Word &reference : referencesIn(value))
      if (value.text.substr(reference.end() - value.begin).starts_with("/bin/nvcc") &&
          !functionCall(reference))
        toolkit_.emplace(referredNames(reference.text).front());
}

bool Roles::isNvcc(Word word) const {
  return namesNvcc(word.text) || std::ranges::any_of(referredNames(word.text), [this](std::string_view name) {
           return compilers_.contains(name);
         });
}

std::set<std::string_view> Roles::wordsBehind(std::string_view text) const {
  std::set<std::string_view> words;
  std::set<std::string_view> followed;
  for (std::vector<std::string_view> pending = referredNames(text); !pending.empty();) {
    const std::string_view name = pending.back();
    pending.pop_back();
    if (!followed.insert(name).second)
      continue;
    // A computed name, as in $(FLAGS_$(COMPILER)), may be any that starts so.
    for (auto entry = values_.lower_bound(name);
         entry != values_.end() && (entry->first == name || ((name.ends_with('_') || name.ends_with('.')) &&
                                                             entry->first.starts_with(name)));
         ++entry) {
      std::ranges::move(referredNames(entry->second.text), std::back_inserter(pending));
      for (const Word &word : shellWords(entry->second))
        words.insert(word.text);
    }
  }
  return words;
}

bool Roles::reachesNvcc(std::string_view variable) const {
  // Flags may be set here for a sub-make.
  const std::string name = toLower(variable);
  return flags_.contains(variable) || contains(name, "nvcc") ||
         (contains(name, "cuda") && name.ends_with("flags"));
}

} // namespace hipshift::buildfile::make
