#include "tools/generate-rules/library.h"

#include "lib/formats/toml_file.h"
#include "lib/rules/rules.h"
#include "lib/support/text.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

namespace hipshift::generator {

struct Pattern::Compiled {
  llvm::Regex regex;
};

Pattern::Pattern(const std::string &expression)
    : compiled_(std::make_shared<Compiled>(llvm::Regex("^(" + expression + ")$"))) {
  if (std::string problem; !compiled_->regex.isValid(problem))
    throw badInput("the pattern '{}' is malformed: {}", expression, problem);
}

bool Pattern::matches(std::string_view text) const { return compiled_ && compiled_->regex.match(text); }

std::optional<std::string> Pattern::expand(std::string_view text, const std::string &replacement) const {
  llvm::SmallVector<llvm::StringRef> groups;
  if (!compiled_ || !compiled_->regex.match(text, &groups))
    return std::nullopt;
  std::string result = replacement;
  // Group 1 is the one that the constructor adds.
  for (std::size_t group = 2; group < groups.size(); ++group)
    result = replaceAll(result, fmt::format("\\{}", group - 1), groups[group]);
  return result;
}

std::vector<std::string> expandAll(const PatternTable &table, std::string_view text) {
  std::vector<std::string> results;
  for (const auto &[pattern, replacement] : table)
    if (std::optional<std::string> result = pattern.expand(text, replacement))
      results.push_back(std::move(*result));
  return results;
}

namespace {

using Node = toml::node_view<const toml::node>;

std::vector<std::string> stringsOf(Node node) {
  std::vector<std::string> strings;
  for (std::size_t index = 0; node[index]; ++index)
    strings.push_back(node[index].value_or(std::string()));
  return strings;
}

Pattern patternOf(Node node) { return node ? Pattern(join(stringsOf(node), "|")) : Pattern(); }

PatternTable tableOf(Node node) {
  PatternTable table;
  for (std::size_t index = 0; node[index]; ++index)
    table.emplace_back(Pattern(node[index][0].value_or(std::string())),
                       node[index][1].value_or(std::string()));
  return table;
}

Library readLibrary(Node node) {
  std::map<std::string, std::string> namespaces;
  if (const toml::table *table = node["namespaces"].as_table())
    for (const auto &[cuda, hip] : *table)
      namespaces.emplace(cuda.str(), hip.value_or(std::string()));
  return {.name = node["name"].value_or(std::string()),
          .counterpart = node["counterpart"].value_or(std::string()),
          .cudaHeaders = stringsOf(node["cuda_headers"]),
          .hipHeaders = stringsOf(node["hip_headers"]),
          .namespaces = std::move(namespaces),
          .ownHeaders = patternOf(node["own_headers"]),
          .publicNames = patternOf(node["public"]),
          .privateNames = patternOf(node["private"]),
          .otherMeaning = patternOf(node["other_meaning"]),
          .renames = tableOf(node["renames"]),
          .retired = tableOf(node["retired"]),
          .findings = tableOf(node["findings"]),
          .advice = tableOf(node["advice"])};
}

} // namespace

std::vector<Library> describedLibraries() {
  const fs::path file = rules::rulesFolder() / "libraries.toml";
  const toml::table document = formats::readVersionedToml(file, 1);
  std::vector<Library> libraries;
  for (std::size_t index = 0; document["library"][index]; ++index) {
    const Library &library = libraries.emplace_back(readLibrary(document["library"][index]));
    if (library.name.empty() || library.cudaHeaders.empty() || library.hipHeaders.empty())
      throw badInput("{}: library {} needs a name, cuda_headers and hip_headers", file.string(), index + 1);
  }
  return libraries;
}

} // namespace hipshift::generator
