// cub::  ->  hipcub::, thrust::cuda::  ->  thrust::hip::, and cooperative_groups to the support header's,
// whose warps have 32 lanes. hipCUB's warp algorithms default to the whole wavefront, so their width is
// spelled out.
//   cub::WarpReduce<int>  ->  hipcub::WarpReduce<int, 32>

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <set>

namespace hipshift::rewrite::passes {
namespace {

using rules::Rule;
using source::TokenIndex;
using source::TokenizedText;

struct IncludedLibraries {
  /// Thrust's headers declare CUB too.
  bool cub = false;
  bool groups = false;
  /// Some file has `using namespace cub;` or `using cub::name;`, so CUB's names may stand alone.
  bool opensCub = false;
  /// `cub` and the program's aliases for it.
  std::set<std::string_view> cubNamespaces = {"cub"};
  /// The program's functions and classes that are named like CUB's warp algorithms.
  std::set<std::string_view> ownNames;

  explicit IncludedLibraries(const ProjectView &view) {
    for (const project::SourceFile &source : view.project.sources)
      for (const project::Include &include : source.includes) {
        cub = cub || (!include.source &&
                      (include.spelling.starts_with("cub/") || include.spelling.starts_with("thrust/")));
        groups = groups || (!include.source && include.spelling.starts_with("cooperative_groups"));
      }
    if (cub)
      for (const project::SourceFile &source : view.project.sources)
        findUsesOfCub(*source.tokens);
  }

private:
  void findUsesOfCub(const TokenizedText &tokens) {
    for (TokenIndex index = 0; index < tokens.size(); ++index) {
      if (tokens[index].text.starts_with("Warp") && tokens[index - 1].isIdentifier() &&
          tokens[index - 1] != "return" &&
          (tokens[index + 1] == "(" || isOneOf(tokens[index - 1].text, {"struct", "class"})))
        ownNames.insert(tokens[index].text);
      if (tokens[index] != "cub")
        continue;
      const TokenIndex before = index - (tokens[index - 1] == "::" ? 2 : 1);
      opensCub = opensCub || tokens[before] == "using" || tokens[before] == "namespace";
      if (tokens[before] == "=" && tokens[before - 2] == "namespace")
        cubNamespaces.insert(tokens[before - 1].text);
    }
  }
};

bool namesNamespace(const TokenizedText &tokens, TokenIndex index) {
  const bool aliased = tokens[index - 1] == "=" && tokens[index - 3] == "namespace";
  return !source::isMemberOrQualified(tokens, index) &&
         (tokens[index + 1] == "::" || aliased ||
          (tokens[index - 1] == "namespace" && tokens[index + 1] == ";"));
}

void spellOutWidth(FileRewrite &rewrite, TokenIndex name, std::size_t argumentsBefore,
                   std::string_view between = "") {
  const TokenizedText &tokens = rewrite.tokens;
  std::size_t depth = 1;
  std::size_t arguments = 1;
  for (TokenIndex index = name + 2; index < tokens.size() && tokens[index] != ";"; ++index) {
    const std::string_view text = tokens[index].text;
    if (text == "(") {
      index = source::closingBracket(tokens, index).value_or(index);
    } else if (text == "<" || text == ",") {
      (text == "<" ? depth : arguments) += text == "<" || depth == 1 ? 1 : 0;
    } else if (isOneOf(text, {">", ">>", ">>>"})) {
      if (text.size() < depth) {
        depth -= text.size();
        continue;
      }
      if (arguments <= argumentsBefore)
        rewrite.insert(tokens[index].offset + depth - 1,
                       fmt::format("{}, 32", arguments < argumentsBefore ? between : ""));
      return;
    }
  }
}

/// Ports `cub::DeviceReduce::Sum` and the like, from the namespace at `first`, by the longest rule, if one
/// maps it. Where it can, each part is renamed on its own, so that the layout stays.
bool portQualifiedName(FileRewrite &rewrite, TokenIndex first) {
  const TokenizedText &tokens = rewrite.tokens;
  std::string name(tokens[first].text);
  const Rule *rule = nullptr;
  TokenIndex last = first;
  for (TokenIndex index = first + 2; tokens[index - 1] == "::" && (rule == nullptr || rule->isMapped());
       index += 2) {
    name.append("::").append(tokens[index].text);
    if (const Rule *longer = rewrite.rules.name(name)) {
      rule = longer;
      last = index;
    }
  }
  if (rule == nullptr)
    return false;
  rewrite.adopt(last, *rule);
  if (!rule->isMapped()) {
    rewrite.report("unmapped-name", last, fmt::format("'{}' has no HIP equivalent", name), rule->advice);
    return false;
  }
  const std::string target = replaceAll(rule->hip, "::", ":");
  const std::vector<std::string_view> parts = split(target, ':');
  if (first + (2 * parts.size()) == last + 2)
    for (std::size_t part = 0; part < parts.size(); ++part)
      rewrite.replace(first + (2 * part), std::string(parts[part]));
  else
    rewrite.replace({first, last + 1}, rule->hip);
  if (!rule->support.empty())
    rewrite.require(rule->support);
  return true;
}

void portCubNamespace(FileRewrite &rewrite, TokenIndex index) {
  if (rewrite.tokens[index + 2] == "LaneId") {
    rewrite.replace({index, index + 3}, "hipshift::lane_id");
    rewrite.require("warp.h");
  } else if (!portQualifiedName(rewrite, index)) {
    rewrite.replace(index, "hipcub");
  }
}

/// For a name that is, or may be, a member of cub.
void portCubMember(FileRewrite &rewrite, TokenIndex index) {
  const TokenizedText &tokens = rewrite.tokens;
  const std::string_view text = tokens[index].text;
  const bool isTemplate = tokens[index + 1] == "<";
  if (text.starts_with("Device") && tokens[index + 1] == "::" && tokens[index - 2] != "cub") {
    const std::string name = fmt::format("cub::{}::{}", text, tokens[index + 2].text);
    if (const Rule *rule = rewrite.rules.name(name); rule != nullptr && !rule->isMapped())
      rewrite.report("unmapped-name", index, fmt::format("'{}' has no HIP equivalent", name), rule->advice);
  } else if (text.starts_with("BLOCK_") && tokens[index - 2] != "cub") {
    constexpr std::string_view scope = "hipcub::";
    if (const Rule *rule = rewrite.rules.name(fmt::format("cub::{}", text));
        rule != nullptr && rule->hip.starts_with(scope))
      rewrite.replace(index, rule->hip.substr(scope.size()));
  } else if (isTemplate && isOneOf(text, {"WarpReduce", "WarpScan"})) {
    spellOutWidth(rewrite, index, 1);
  } else if (isTemplate && isOneOf(text, {"WarpExchange", "WarpMergeSort"})) {
    spellOutWidth(rewrite, index, 2);
  } else if (isTemplate && isOneOf(text, {"WarpLoad", "WarpStore"})) {
    spellOutWidth(rewrite, index, 3,
                  text == "WarpLoad" ? ", hipcub::WARP_LOAD_DIRECT" : ", hipcub::WARP_STORE_DIRECT");
  } else if (contains(text, "WarpStriped") || text.starts_with("LaneMask") ||
             isOneOf(text, {"WarpId", "WarpMask", "WARP_BALLOT", "WARP_ANY", "WARP_ALL"}) ||
             (text == "LaneId" && tokens[index - 2] != "cub")) {
    rewrite.report("warp-assumption", index, fmt::format("hipCUB's '{}' works on the whole wavefront", text));
  }
}

void portGroups(FileRewrite &rewrite, TokenIndex index) {
  const TokenizedText &tokens = rewrite.tokens;
  if (tokens[index] == "cooperative_groups" && namesNamespace(tokens, index)) {
    rewrite.replace(index, "hipshift::cooperative_groups");
    rewrite.require("groups.h");
  } else if (isOneOf(tokens[index].text,
                     {"this_cluster", "this_multi_grid", "reduce_update_async", "reduce_store_async"})) {
    rewrite.report("unmapped-name", index,
                   fmt::format("this use of '{}' is not supplied for AMD", tokens[index].text),
                   tokens[index] == "this_cluster" ? rewrite.rules.name("__cluster_dims__")->advice : "");
  }
}

} // namespace

void libraryNamespaces(FileRewrite &rewrite) {
  const TokenizedText &tokens = rewrite.tokens;
  const auto &libraries = rewrite.view.survey<IncludedLibraries>();
  const bool suppliesGroups =
      libraries.groups && rewrite.rules.header("cooperative_groups.h")->support == "groups.h";
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    if (!tokens[index].isIdentifier() || !(libraries.cub || suppliesGroups || tokens[index] == "thrust") ||
        source::isProse(tokens, index) || rewrite.isForNvidiaOnly(index))
      continue;
    if (libraries.cub && tokens[index] == "cub" && namesNamespace(tokens, index))
      portCubNamespace(rewrite, index);
    else if (libraries.cub && (tokens[index - 1] == "::"
                                   ? libraries.cubNamespaces.contains(tokens[index - 2].text)
                                   : libraries.opensCub && !libraries.ownNames.contains(tokens[index].text)))
      portCubMember(rewrite, index);
    if (suppliesGroups)
      portGroups(rewrite, index);
    if (tokens[index] == "thrust" && namesNamespace(tokens, index))
      portQualifiedName(rewrite, index);
  }
}

} // namespace hipshift::rewrite::passes
