#include "lib/port/support_headers.h"

#include "lib/support/text.h"

#include <fmt/ranges.h>

#include <mutex>

namespace hipshift::port {
namespace {

/// Read once, since most are included by several others.
const source::TokenizedText &tokensOf(const fs::path &relative) {
  static std::mutex mutex;
  static std::map<fs::path, std::unique_ptr<source::TokenizedText>> known;
  const std::scoped_lock lock(mutex);
  std::unique_ptr<source::TokenizedText> &tokens = known[relative];
  if (!tokens)
    tokens = std::make_unique<source::TokenizedText>(readFile(rules::rulesFolder() / "support" / relative));
  return *tokens;
}

rules::NameSet wordsOfSupportHeader(std::string_view name) {
  std::map<fs::path, std::string> headers;
  addSupportHeader(headers, name);
  // Programs define these too, and HIP's own headers use them.
  rules::NameSet words = {"volatile", "half", "min", "max"};
  for (const auto &[path, text] : headers) {
    const source::TokenizedText &tokens = tokensOf(path);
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
  const source::TokenizedText &header = tokensOf(relative);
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
    std::erase_if(reached,
                  [&](std::size_t source) { return project::isSupportHeader(project.sources[source]); });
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

void fitSupportHeaders(std::map<fs::path, std::string> &headers,
                       const std::vector<std::unique_ptr<rewrite::FileRewrite>> &rewrites, int level) {
  const auto declared = [](int capability) {
    return fmt::format("#define HIPSHIFT_COMPUTE_CAPABILITY {}\n", capability);
  };
  // Code for an old level runs on a device that is newer.
  if (const auto platform = headers.find(fs::path(project::supportFolder) / "platform.h");
      platform != headers.end())
    platform->second = replaceAll(platform->second, declared(project::defaultLevel),
                                  level >= project::defaultLevel
                                      ? declared(level)
                                      : declared(project::defaultLevel) +
                                            fmt::format("#define HIPSHIFT_CODE_LEVEL {}\n", level));
  std::map<std::string, std::set<std::string>> lines;
  for (const auto &rewrite : rewrites)
    for (const auto &[header, added] : rewrite->supportLines)
      lines[header].insert(added.begin(), added.end());
  for (const auto &[header, added] : lines) {
    std::string &text = headers.at(fs::path(project::supportFolder) / header);
    text.insert(text.rfind("#endif"), fmt::format("{}\n", fmt::join(added, "")));
  }
}

} // namespace hipshift::port
