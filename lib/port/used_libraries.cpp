#include "lib/port/used_libraries.h"

#include "lib/rules/cuda_facts.h"
#include "lib/rules/rules.h"
#include "lib/support/text.h"

#include <cctype>

namespace hipshift::port {
namespace {

/// "nvjpeg" for nvjpeg.h, whose names all start so. Empty for the runtime's headers and any in a folder.
std::string namePrefixOf(std::string_view header) {
  std::string prefix = toLower(header.substr(0, header.find_first_of("._")));
  if (prefix.starts_with("npp"))
    return "npp";
  const bool isLibrary = (prefix.starts_with("cu") || prefix.starts_with("nv")) && prefix.size() > 3 &&
                         !prefix.starts_with("cuda") && !contains(header, "/");
  return isLibrary ? prefix : "";
}

} // namespace

std::string libraryOfHeader(std::string_view spelling, const rules::RuleSet &rules) {
  for (const rules::NamespaceLibrary &known : rules::cudaFacts().namespaces)
    if (spelling.starts_with(known.headerPrefix))
      return std::string(known.library);
  const rules::Rule *rule = rules.header(spelling);
  if (rule == nullptr)
    return {};
  // The rules for the runtime's headers also list the libraries that have no rules of their own.
  const std::string prefix = rule->isMapped() || rule->library != "runtime" ? "" : namePrefixOf(spelling);
  return prefix.empty() ? rule->library : prefix;
}

std::string_view headerOfNamespace(std::string_view name) {
  const auto known = std::ranges::find(rules::cudaFacts().namespaces, name, &rules::NamespaceLibrary::name);
  return known != rules::cudaFacts().namespaces.end() ? known->usualHeader : std::string_view();
}

UsedLibraries::UsedLibraries(const rewrite::ProjectView &view) {
  std::set<std::string_view> headers;
  for (const project::SourceFile &source : view.project.sources)
    for (const project::Include &include : source.includes)
      if (!include.source)
        headers.insert(include.spelling);
  for (const std::string_view header : headers)
    addHeader(header, view.rules);
  if (!namespaces_.empty())
    for (const project::SourceFile &source : view.project.sources)
      addAliases(*source.tokens);
}

void UsedLibraries::addHeader(std::string_view spelling, const rules::RuleSet &rules) {
  const rules::Rule *rule = rules.header(spelling);
  const bool isMissing = rule != nullptr && !rule->isMapped();
  if (const std::string prefix = namePrefixOf(spelling); isMissing && !prefix.empty())
    prefixes_[prefix] = libraryOfHeader(spelling, rules);
  for (const rules::NamespaceLibrary &known : rules::cudaFacts().namespaces) {
    if (!spelling.starts_with(known.headerPrefix))
      continue;
    namespaces_[known.name] = known.library;
    if (isMissing)
      missing_.emplace(known.library, fs::path(spelling).stem());
    else
      supplied_.insert(known.library);
  }
}

void UsedLibraries::addAliases(const source::TokenizedText &tokens) {
  for (source::TokenIndex index = 0; index < tokens.size(); ++index)
    if (tokens[index] == "namespace" && tokens[index + 2] == "=")
      if (const std::string_view library = ofNamespace(tokens[index + 3].text); !library.empty())
        namespaces_[tokens[index + 1].text] = library;
}

std::string_view UsedLibraries::ofNamespace(std::string_view name) const {
  const auto found = namespaces_.find(name);
  return found != namespaces_.end() ? found->second : std::string_view();
}

std::string_view UsedLibraries::ofUnknownName(std::string_view name) const {
  const auto sameLetter = [](unsigned char lower, unsigned char any) { return lower == std::tolower(any); };
  for (const auto &[prefix, library] : prefixes_)
    if (name.size() > prefix.size() && std::ranges::equal(prefix, name.substr(0, prefix.size()), sameLetter))
      return library;
  return {};
}

bool UsedLibraries::isSupplied(std::string_view library, std::string_view member) const {
  return supplied_.contains(library) && !missing_.contains({library, std::string(member)});
}

} // namespace hipshift::port
