#include "lib/port/support_headers.h"

#include "lib/support/text.h"

#include <fmt/ranges.h>

#include <mutex>
#include <unordered_set>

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

using Words = std::unordered_set<std::string_view>;

Words wordsOfSupportHeader(std::string_view name) {
  std::map<fs::path, std::string> headers;
  addSupportHeader(headers, name);
  // Programs define these too, and HIP's own headers use them.
  Words words = {"volatile", "half", "min", "max"};
  for (const auto &[path, text] : headers) {
    const source::TokenizedText &tokens = tokensOf(path);
    for (source::TokenIndex index = 0; index < tokens.size(); ++index)
      if (tokens[index].isIdentifier() && !source::isDefinedTest(tokens, index))
        words.insert(tokens[index].text);
  }
  return words;
}

bool definesAnyOf(const source::TokenizedText &tokens, const Words &words) {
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
  for (const source::Directive &directive : header.directives())
    if (const source::Token &named = header[directive.operands().first];
        named.kind == source::TokenKind::HeaderName && named.text.starts_with('"'))
      addSupportHeader(headers, named.text.substr(1, named.text.size() - 2));
}

void includeSupportBeforeMacros(const project::Project &project,
                                const std::vector<std::unique_ptr<rewrite::FileRewrite>> &rewrites) {
  std::map<std::string, Words> words;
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
