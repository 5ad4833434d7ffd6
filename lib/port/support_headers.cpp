#include "lib/port/support_headers.h"

namespace hipshift::port {
namespace {

rules::NameSet wordsOfSupportHeader(std::string_view name) {
  std::map<fs::path, std::string> headers;
  addSupportHeader(headers, name);
  rules::NameSet words;
  for (const auto &[path, text] : headers) {
    const source::TokenizedText tokens(text);
    for (source::TokenIndex index = 0; index < tokens.size(); ++index)
      if (tokens[index].isIdentifier() && !source::isDefinedTest(tokens, index))
        words.emplace(tokens[index].text);
  }
  return words;
}

bool definesAnyOf(const source::TokenizedText &tokens, const rules::NameSet &words) {
  return std::ranges::any_of(tokens.directives(), [&](const source::Directive &directive) {
    const std::string_view name = tokens[directive.operands().first].text;
    return directive.name == "define" && !name.starts_with("__") && words.contains(name);
  });
}

} // namespace

void addSupportHeader(std::map<fs::path, std::string> &headers, std::string_view name) {
  const fs::path relative = fs::path(project::supportFolder) / name;
  if (headers.contains(relative))
    return;
  const source::TokenizedText header(readFile(rules::rulesFolder() / "support" / relative));
  headers[relative] = header.text();
  for (source::TokenIndex index = 0; index < header.size(); ++index)
    if (const std::string_view text = header[index].text;
        header[index].kind == source::TokenKind::HeaderName && text.starts_with('"'))
      addSupportHeader(headers, text.substr(1, text.size() - 2));
}

void includeSupportBeforeMacros(const project::Project &project,
                                const std::vector<std::unique_ptr<rewrite::FileRewrite>> &rewrites) {
  std::map<std::string, rules::NameSet> words;
  for (const std::size_t unit : project.units()) {
    std::vector<std::size_t> reached = project.reachableFrom(unit);
    std::erase_if(reached, [&](std::size_t source) { return project::isSupportHeader(project.sources[source]); });
    std::set<std::string> needed;
    for (const std::size_t source : reached)
      needed.insert(rewrites[source]->supportHeaders.begin(), rewrites[source]->supportHeaders.end());
    for (const std::string &header : needed) {
      if (!words.contains(header))
        words[header] = wordsOfSupportHeader(header);
      if (project::needsGpuCompiler(project, unit) && std::ranges::any_of(reached, [&](std::size_t source) {
            return definesAnyOf(*project.sources[source].tokens, words[header]);
          }))
        rewrites[unit]->require(header);
    }
  }
}

} // namespace hipshift::port
