#include "lib/rewrite/file_rewrite.h"

#include "lib/rewrite/own_switch.h"
#include "lib/support/text.h"

namespace hipshift::rewrite {
namespace {

using source::Call;
using source::TokenIndex;

/// A generated file can be one line with thousands of findings.
constexpr std::size_t longestKeptLine = 1000;

} // namespace

std::string pathFrom(const project::SourceFile &includer, const fs::path &header) {
  return '"' + ("/" / header).lexically_relative("/" / includer.relative.parent_path()).string() + '"';
}

FileRewrite::FileRewrite(const ProjectView &view, std::size_t source,
                         std::map<TokenIndex, VendorName> vendorNames)
    : view(view), project(view.project), index(source), file(project.sources[source]), tokens(*file.tokens),
      facts(view.facts.files[source]), rules(view.rules), isAlreadyHip(view.isAlreadyHip(source)),
      switchTurnedOn_(view.survey<OwnSwitch>().turnedOn()), vendorNames_(std::move(vendorNames)) {
  std::erase_if(vendorNames_, [this](const auto &entry) { return isForNvidiaOnly(entry.first); });
  if (isAlreadyHip)
    std::erase_if(vendorNames_, [this](const auto &entry) {
      return !contains(toLower(tokens[entry.first].text.substr(0, 4)), "cu");
    });
}

std::multimap<TokenIndex, const frontend::Observation *>
FileRewrite::observed(frontend::ObservationKind kind) const {
  std::multimap<TokenIndex, const frontend::Observation *> found;
  for (const frontend::Observation &seen : facts.observations)
    if (const std::optional<TokenIndex> token =
            seen.kind == kind ? tokens.tokenAt(seen.offset) : std::nullopt)
      found.emplace(*token, &seen);
  return found;
}

std::optional<Call> FileRewrite::plainCallAt(TokenIndex name) const {
  const bool isDeclared = source::isMacroBeingDefined(tokens, name) ||
                          isOneOf(tokens[name - 1].text, {"cudaError_t", "CUresult", "CUDAAPI", "CUDARTAPI"});
  std::optional<Call> call = isDeclared ? std::nullopt : source::callAt(tokens, name);
  if (call && source::mentions(tokens, {name, call->close}, {"__VA_ARGS__"}))
    call.reset();
  return call;
}

std::vector<Call> FileRewrite::callsTo(std::initializer_list<std::string_view> functions) const {
  std::vector<Call> calls;
  for (const auto &[index, name] : vendorNames_)
    if (isOneOf(tokens[index].text, functions))
      if (std::optional<Call> call = plainCallAt(index))
        calls.push_back(std::move(*call));
  return calls;
}

std::vector<std::pair<Call, std::size_t>>
FileRewrite::callsWithArgument(const rules::ArgumentPlaces &places) const {
  std::vector<std::pair<Call, std::size_t>> calls;
  for (const auto &[index, name] : vendorNames_)
    if (const auto place = places.find(tokens[index].text); place != places.end())
      if (std::optional<Call> call = plainCallAt(index); call && place->second < call->arguments.size())
        calls.emplace_back(std::move(*call), place->second);
  return calls;
}

bool FileRewrite::mayBeCompiled(TokenIndex token) const {
  const int branch = tokens[token].branch;
  return !facts.parsed || branch < 0 || facts.activeBranches.contains(branch);
}

bool FileRewrite::mayRun(TokenIndex token) const {
  const analysis::Code &code = view.facts.code;
  std::set<analysis::Key> around;
  for (const auto &[key, function] : code.functions)
    if (function.span.source == index && function.span.holds(tokens[token].offset))
      around.insert(key);
  return around.empty() || std::ranges::any_of(code.functions, [&](const auto &entry) {
           return (entry.second.isKernel || entry.second.isIndirect || entry.second.name == "operator()") &&
                  std::ranges::any_of(code.reachableFrom(entry.first),
                                      [&](analysis::Key key) { return around.contains(key); });
         });
}

bool FileRewrite::isForNvidiaOnly(TokenIndex token) const {
  return source::isForNvidiaOnly(tokens, token, switchTurnedOn_);
}

bool FileRewrite::isOnOwnHipSide(TokenIndex token) const {
  return !switchTurnedOn_.empty() && source::isGuardedBy(tokens, token, {switchTurnedOn_}) &&
         !isForNvidiaOnly(token);
}

std::string FileRewrite::inHipSpelling(std::string_view text) const {
  const source::TokenizedText words{std::string(text)};
  std::vector<source::Edit> renamings;
  for (TokenIndex word = 0; word < words.size(); ++word) {
    const std::string name(words[word].text);
    if (const rules::Rule *rule = rules.name(name);
        rule != nullptr && rule->isMapped() && words[word + 1] != "(")
      renamings.push_back({words[word].offset, words[word].end(), rule->hip});
    else if (view.facts.traits.contains("layout of " + name))
      renamings.push_back({words[word].offset, words[word].end(), "hipshift_" + name});
  }
  return source::applyEdits(text, renamings).text;
}

void FileRewrite::replace(source::TokenRange range, std::string text) {
  if (tokens.spelling(range) != text)
    edits.push_back({tokens[range.first].offset, tokens[range.end - 1].end(), std::move(text)});
  vendorNames_.erase(vendorNames_.lower_bound(range.first), vendorNames_.lower_bound(range.end));
}

void FileRewrite::wrap(source::TokenRange range, std::string before, std::string after) {
  const source::Offset begin = tokens[range.first].offset;
  const source::Offset end = tokens[range.end - 1].end();
  // Of the wraps that begin or end together, the longest is the outermost, and of equal ones the first.
  const auto depth =
      (static_cast<std::int64_t>(end - begin) << 24) - static_cast<std::int64_t>(edits.size() % (1 << 24));
  if (!before.empty())
    edits.push_back({begin, begin, std::move(before), std::numeric_limits<std::int64_t>::max() - depth});
  if (!after.empty())
    edits.push_back({end, end, std::move(after), std::numeric_limits<std::int64_t>::min() + depth});
}

bool FileRewrite::isAllowed(std::string_view id, unsigned line) const {
  constexpr std::string_view marker = "hipshift: allow(";
  return std::ranges::any_of(tokens.comments(), [&](const source::Token &comment) {
    const std::size_t start = comment.text.find(marker);
    if (start == std::string_view::npos)
      return false;
    const source::Offset lineStart = tokens.lineStart(comment.offset);
    const bool standsAlone =
        trim(std::string_view(tokens.text()).substr(lineStart, comment.offset - lineStart)).empty();
    const unsigned last = tokens.position(comment.end()).line;
    const std::string_view ids = split(comment.text.substr(start + marker.size()), ')').front();
    return (line == last || (standsAlone && line == last + 1)) &&
           std::ranges::any_of(split(ids, ','), [id](std::string_view listed) { return trim(listed) == id; });
  });
}

void FileRewrite::report(std::string_view id, TokenIndex token, std::string message, std::string advice) {
  const source::Offset offset = tokens[token].offset;
  rules::Finding finding = rules::Finding::of(id, file.path, tokens.position(offset), std::move(message));
  if (finding.severity == rules::Severity::Error)
    unresolved.insert(token);
  if (isAllowed(id, finding.position.line))
    return;
  if (finding.severity == rules::Severity::Error && !mayBeCompiled(token)) {
    finding.severity = rules::Severity::Warning;
    finding.message += " (in a branch that these flags do not compile)";
  }
  finding.advice = std::move(advice);
  const std::string_view fromLineStart =
      std::string_view(tokens.text()).substr(tokens.lineStart(offset), longestKeptLine);
  finding.sourceLine = fromLineStart.substr(0, fromLineStart.find_first_of("\r\n"));
  findings.push_back(std::move(finding));
}

} // namespace hipshift::rewrite
