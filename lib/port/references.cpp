#include "lib/port/references.h"

#include "lib/port/used_libraries.h"
#include "lib/ptx/asm_statement.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <cctype>

namespace hipshift::port {
namespace {

using source::Edit;
using source::TokenIndex;

using Outcome = Reference::Outcome;

/// The library of what belongs to none: launches, and constructs that need a person.
constexpr std::string_view language = "language";

/// As `min` and `max`: where such a name stays, it says nothing of the port.
bool isPlainWord(std::string_view name) {
  return std::ranges::all_of(name, [](unsigned char letter) { return std::islower(letter) != 0; });
}

class ReferenceList {
public:
  ReferenceList(const rewrite::FileRewrite &rewrite, const source::EditedText &edited)
      : rewrite_(rewrite), tokens_(rewrite.tokens), edited_(edited),
        libraries_(rewrite.view.survey<UsedLibraries>()), reported_(rewrite.unresolved),
        listed_(tokens_.size() + 1) {
    for (const rules::Finding &finding : rewrite.findings)
      if (finding.severity != rules::Severity::Note)
        reportedPlaces_.emplace(finding.position.line, finding.position.column);
    for (const Edit &conflict : edited.conflicts)
      if (const std::optional<TokenIndex> token = tokens_.tokenAt(conflict.begin))
        reported_.insert(*token);
  }

  void addNames(const std::map<TokenIndex, rewrite::VendorName> &vendorNames) {
    for (const auto &[index, name] : vendorNames) {
      if (listed_[index])
        continue;
      const std::string_view spelling = tokens_[index].text;
      const bool stays = name.rule->hip == spelling;
      // The program's own test of, or bridge to, HIP.
      const bool isKeptOnPurpose =
          source::isDefinedTest(tokens_, index) || source::isMacroBeingDefined(tokens_, index);
      if (isReported(index) || editOf(index) != nullptr ||
          (stays ? !isPlainWord(spelling) : !isKeptOnPurpose))
        add({index, index + 1}, spelling, name.rule->library, stays);
    }
  }

  void addHeaders() {
    for (const project::Include &include : rewrite_.file.includes) {
      const std::string library = include.source ? "" : libraryOfHeader(include.spelling, rewrite_.rules);
      if (library.empty() || rewrite_.isForNvidiaOnly(include.token))
        continue;
      const rules::Rule *rule = rewrite_.rules.header(include.spelling);
      add({include.token, include.token + 1}, tokens_[include.token].text, library,
          rule == nullptr || rule->hip == include.spelling || rule->hip.ends_with('*'));
    }
  }

  void addPastedNames() {
    for (const auto &[use, seen] : rewrite_.observed(frontend::ObservationKind::PastedName)) {
      const rules::Rule *rule = rewrite_.rules.name(seen->text);
      if (rule == nullptr)
        continue;
      Reference &reference = add({use, use + 1}, seen->text, rule->library, rule->hip == seen->text);
      if (!isReported(use) && contains(edited_.text, fmt::format("#define {} {}", seen->text, rule->hip))) {
        reference.outcome = Outcome::Converted;
        reference.replacement = rule->hip;
      }
    }
  }

  /// What no rule names: launches, PTX, and the libraries that are known by a namespace or a prefix.
  void addConstructs() {
    // Brackets that were written with spaces.
    for (const Edit &edit : edited_.applied)
      if (const std::optional<TokenIndex> first =
              edit.text == "<<<" ? tokens_.tokenAt(edit.begin) : std::nullopt)
        addLaunch(*first);
    for (TokenIndex index = 0; index < tokens_.size(); ++index) {
      const source::Token &token = tokens_[index];
      if (token == "<<<" && tokens_[index - 1] != "operator")
        addLaunch(index);
      else if (token.isIdentifier() && (token.text.starts_with("asm") || token.text.starts_with("__asm")))
        addAssembly(index);
      else if (token.isIdentifier() && !libraries_.empty())
        addLibraryUse(index);
    }
  }

  /// Whatever else needs a person counts too, so that no file with work left is fully covered.
  void addOtherWork() {
    for (const TokenIndex token : reported_)
      if (!listed_[token])
        add({token, token + 1}, tokens_[token].text, language, false);
    for (const Edit &conflict : edited_.conflicts)
      if (!tokens_.tokenAt(conflict.begin))
        references_.push_back({.name = "overlapping edit",
                               .library = std::string(language),
                               .position = tokens_.position(conflict.begin)});
  }

  std::vector<Reference> inOrder() && {
    std::ranges::stable_sort(references_, {}, [](const Reference &reference) {
      return std::pair(reference.position.line, reference.position.column);
    });
    return std::move(references_);
  }

private:
  [[nodiscard]] bool isReported(TokenIndex token) const {
    if (reported_.contains(token))
      return true;
    if (reportedPlaces_.empty())
      return false;
    const source::Position place = tokens_.position(tokens_[token].offset);
    return reportedPlaces_.contains({place.line, place.column});
  }

  /// The applied edit that replaces the token.
  [[nodiscard]] const Edit *editOf(TokenIndex token) const {
    const source::Offset offset = tokens_[token].offset;
    const auto edit = std::ranges::upper_bound(edited_.applied, offset, {}, &Edit::end);
    return edit != edited_.applied.end() && edit->begin <= offset ? &*edit : nullptr;
  }

  Reference &add(source::TokenRange range, std::string_view name, std::string_view library,
                 bool isSameInHip) {
    Reference reference{.name = std::string(name),
                        .library = std::string(library),
                        .position = tokens_.position(tokens_[range.first].offset)};
    bool reported = false;
    const Edit *edit = nullptr;
    for (TokenIndex token = range.first; token < range.end; ++token) {
      listed_[token] = true;
      reported = reported || isReported(token);
      edit = edit != nullptr ? edit : editOf(token);
    }
    if (!reported && edit != nullptr) {
      reference.outcome = Outcome::Converted;
      reference.replacement = portOf(range);
    } else if (!reported && isSameInHip) {
      reference.outcome = Outcome::SameInHip;
      reference.replacement = name;
    }
    return references_.emplace_back(std::move(reference));
  }

  [[nodiscard]] std::string portOf(source::TokenRange range) const {
    std::string text;
    for (TokenIndex token = range.first; token < range.end; ++token)
      if (const Edit *edit = editOf(token); edit == nullptr)
        text += tokens_[token].text;
      else if (token == range.first || edit != editOf(token - 1))
        text += edit->text;
    return text;
  }

  void addLaunch(TokenIndex brackets) {
    if (!rewrite_.isAlreadyHip && !source::isProse(tokens_, brackets) &&
        !source::isForNvidiaOnly(tokens_, brackets))
      add({brackets, brackets + 1}, "kernel launch", language, true);
  }

  void addAssembly(TokenIndex keyword) {
    const std::optional<ptx::AsmStatement> statement = ptx::asmStatementAt(tokens_, keyword);
    if (!statement || !ptx::isPtx(tokens_, *statement) || source::isForNvidiaOnly(tokens_, keyword))
      return;
    Reference &reference = add({keyword, keyword + 1}, "inline PTX", "ptx", false);
    if (reference.outcome == Outcome::Converted)
      reference.replacement = "C++";
  }

  void addLibraryUse(TokenIndex first) {
    const std::string_view name = tokens_[first].text;
    const bool isScope = tokens_[first + 1] == "::" && tokens_[first + 2].isIdentifier();
    const std::string_view library = isScope ? libraries_.ofNamespace(name) : libraries_.ofUnknownName(name);
    if (library.empty() || source::isMemberOrQualified(tokens_, first) || source::isProse(tokens_, first) ||
        source::isForNvidiaOnly(tokens_, first))
      return;
    source::TokenRange whole = {first, first + 1};
    std::string qualified(name);
    for (; tokens_[whole.end] == "::" && tokens_[whole.end + 1].isIdentifier(); whole.end += 2)
      qualified.append("::").append(tokens_[whole.end + 1].text);
    if (isScope && !rewrite_.isAlreadyHip)
      add(whole, qualified, library, libraries_.isSupplied(library, tokens_[first + 2].text));
    else if (!isScope && rewrite_.rules.name(name) == nullptr)
      add(whole, name, library, false);
  }

  const rewrite::FileRewrite &rewrite_;
  const source::TokenizedText &tokens_;
  const source::EditedText &edited_;
  const UsedLibraries &libraries_;
  std::set<TokenIndex> reported_;
  /// The line and column of each warning and error.
  std::set<std::pair<unsigned, unsigned>> reportedPlaces_;
  std::vector<bool> listed_;
  std::vector<Reference> references_;
};

} // namespace

std::vector<Reference> listReferences(const rewrite::FileRewrite &rewrite,
                                      const std::map<TokenIndex, rewrite::VendorName> &vendorNames,
                                      const source::EditedText &edited) {
  if (project::isSupportHeader(rewrite.file))
    return {};
  ReferenceList list(rewrite, edited);
  list.addConstructs();
  list.addNames(vendorNames);
  list.addHeaders();
  list.addPastedNames();
  list.addOtherWork();
  return std::move(list).inOrder();
}

} // namespace hipshift::port
