#include "lib/port/check/undefined_symbols.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/project/units.h"
#include "lib/rules/build_rules.h"
#include "lib/rules/rules.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include <dlfcn.h>
#include <numeric>

namespace hipshift::port {
namespace {

using source::TokenIndex;
using source::TokenizedText;

bool startsAsApi(std::string_view name, std::string_view prefix) {
  return name.size() > prefix.size() && name.starts_with(prefix) && std::isupper(name[prefix.size()]) != 0;
}

/// The library of ROCm's that would have a function of this name; null if none would.
const rules::GpuLibrary *rocmLibraryFor(std::string_view name) {
  for (const rules::GpuLibrary &library : rules::buildRules().libraries)
    if (!library.hip.empty() && startsAsApi(name, library.isRuntime() ? "hip" : library.hipPrefix))
      return &library;
  return nullptr;
}

bool isDeclaredAt(const TokenizedText &tokens, TokenIndex name) {
  const source::Token &before = tokens[name - 1];
  if (tokens[name].directive >= 0)
    return false;
  if (before.isIdentifier())
    return !isOneOf(before.text, {"return", "else", "do", "case", "new", "throw", "co_return"});
  return isOneOf(before.text, {"*", "&", ">", "::"}) && !source::isInCodeBlock(tokens, name);
}

bool isDefinedAt(const TokenizedText &tokens, TokenIndex name) {
  const std::optional<source::Call> call = source::callAt(tokens, name);
  return call && isDeclaredAt(tokens, name) &&
         (tokens[call->close + 1] == "{" ||
          (tokens[call->close + 1] == "const" && tokens[call->close + 2] == "{"));
}

bool opensScopeAt(const TokenizedText &tokens, TokenIndex name) {
  return isOneOf(tokens[name - 1].text, {"namespace", "class", "struct"}) &&
         isOneOf(tokens[name + 1].text, {"{", ":", "::"});
}

class SymbolSearch {
public:
  SymbolSearch(const project::Project &project, const Port &port, const Destination &tree,
               const toolchain::Rocm &rocm)
      : project_(project), port_(port), tree_(tree), rocm_(rocm) {}

  /// `isWhole`: all units compiled. `isProgram`: nothing but them can go into the link.
  std::optional<rules::Finding> judge(const std::string &symbol, std::size_t unit, bool isWhole,
                                      bool isProgram) {
    // hipshift itself is linked with the C and C++ libraries.
    if (::dlsym(RTLD_DEFAULT, symbol.c_str()) != nullptr)
      return std::nullopt;
    const SymbolName name = nameOfSymbol(symbol);
    const std::vector<std::size_t> reached = project_.reachableFrom(unit);
    const auto report = [&](std::string_view id, std::string_view why) {
      const std::optional<Spot> use = find({unit}, name.identifier, nullptr);
      const Spot spot = use ? *use : find(reached, name.identifier, nullptr).value_or(Spot{unit, {}});
      return rules::Finding::of(id, tree_.pathOf(spot.source), spot.position,
                                fmt::format("'{}' {}", name.written, why));
    };
    if (const rules::GpuLibrary *library = rocmLibraryFor(symbol))
      return isExported(symbol, *library)
                 ? std::nullopt
                 : std::optional(report("undefined-symbol", fmt::format("is not in lib{} of {}", library->hip,
                                                                        rocm_.description())));
    if (const rules::Rule *rule = rules::builtInRules().name(symbol);
        rule != nullptr && rule->hip != symbol && toLower(symbol) != symbol)
      return report("undefined-symbol", "is in one of NVIDIA's libraries, which a port does not link");
    if (!isWhole || !find(reached, name.identifier, isDeclaredAt) ||
        (!name.outermostScope.empty() && !find(reached, name.outermostScope, opensScopeAt)))
      return std::nullopt;
    std::vector<std::size_t> all(project_.sources.size());
    std::iota(all.begin(), all.end(), 0);
    if (const std::optional<Spot> definition = find(all, name.identifier, isDefinedAt))
      return report(
          "undefined-symbol",
          fmt::format(
              "is undefined: the function of that name in {} has other parameter types, or is not compiled",
              project_.sources[definition->source].relative.string()));
    return report(isProgram ? "undefined-symbol" : "not-defined-here", "is declared, and no unit defines it");
  }

private:
  struct Spot {
    std::size_t source;
    source::Position position;
  };

  /// The first place in the ports of `sources` that has `identifier` and, if there is a test, passes it.
  std::optional<Spot> find(const std::vector<std::size_t> &sources, std::string_view identifier,
                           bool (*test)(const TokenizedText &, TokenIndex)) {
    for (const std::size_t source : sources) {
      if (project::isSupportHeader(project_.sources[source]) ||
          !contains(port_.files[source].text, identifier))
        continue;
      const TokenizedText &tokens = tokens_.try_emplace(source, port_.files[source].text).first->second;
      for (TokenIndex index = 0; index < tokens.size(); ++index)
        if (tokens[index] == identifier && (test == nullptr || test(tokens, index)))
          return Spot{source, tokens.position(tokens[index].offset)};
    }
    return std::nullopt;
  }

  /// True too if this ROCm lacks the library, so that nothing is known.
  bool isExported(const std::string &symbol, const rules::GpuLibrary &library) {
    const fs::path file = rocm_.libraryFolder / fmt::format("lib{}.so", library.hip);
    if (rocm_.libraryFolder.empty() || !fs::exists(file))
      return true;
    if (!exports_.contains(library.hip))
      exports_[library.hip] = symbolsOf(file).defined;
    return exports_[library.hip].contains(symbol);
  }

  const project::Project &project_;
  const Port &port_;
  const Destination &tree_;
  const toolchain::Rocm &rocm_;
  std::map<std::size_t, TokenizedText> tokens_;
  std::map<std::string, std::set<std::string>> exports_;
};

} // namespace

std::vector<rules::Finding> findUndefinedSymbols(const project::Project &project, const Port &port,
                                                 const Destination &tree, const toolchain::Rocm &rocm,
                                                 const std::map<std::size_t, Symbols> &objects) {
  std::set<std::string> settled;
  for (const auto &[unit, symbols] : objects)
    settled.insert(symbols.defined.begin(), symbols.defined.end());
  const bool isWhole = objects.size() == project.units().size();
  const bool isProgram = settled.contains("main") && !project.isSingleFile && project.excluded.empty() &&
                         std::ranges::none_of(project.otherFiles, buildfile::isBuildFile);
  SymbolSearch search(project, port, tree, rocm);
  std::vector<rules::Finding> findings;
  for (const auto &[unit, symbols] : objects)
    for (const std::string &symbol : symbols.needed)
      if (std::optional<rules::Finding> finding =
              settled.insert(symbol).second ? search.judge(symbol, unit, isWhole, isProgram) : std::nullopt)
        findings.push_back(std::move(*finding));
  return findings;
}

} // namespace hipshift::port
