#pragma once

#include "lib/project/units.h"
#include "lib/rewrite/origins.h"
#include "lib/rewrite/project_view.h"
#include "lib/rules/cuda_facts.h"
#include "lib/rules/finding.h"
#include "lib/rules/rules.h"
#include "lib/source/edits.h"
#include "lib/source/syntax.h"

namespace hipshift::rewrite {

/// The quoted path by which `includer` reaches `header` in a port, with no -I.
std::string pathFrom(const project::SourceFile &includer, const fs::path &header);

/// One file on its way through the passes: what they may read, and the edits and findings that they leave.
class FileRewrite {
public:
  FileRewrite(const ProjectView &view, std::size_t source,
              std::map<source::TokenIndex, VendorName> vendorNames);

  const ProjectView &view;
  const project::Project &project;
  /// Of the file among the project's sources.
  const std::size_t index;
  const project::SourceFile &file;
  const source::TokenizedText &tokens;
  const frontend::FileFacts &facts;
  const rules::RuleSet &rules;
  /// Only HIP units reach the file.
  const bool isAlreadyHip;

  /// The tokens that name something of CUDA's and that no pass has replaced or claimed.
  [[nodiscard]] const std::map<source::TokenIndex, VendorName> &vendorNames() const { return vendorNames_; }
  /// The call at `name`, unless it is a prototype or a variadic macro hides how many arguments it has.
  [[nodiscard]] std::optional<source::Call> plainCallAt(source::TokenIndex name) const;
  /// The plain calls of those among them that are one of `functions`.
  [[nodiscard]] std::vector<source::Call> callsTo(std::initializer_list<std::string_view> functions) const;
  /// The same, each with the place of its argument. Calls that are too short to have it are left out.
  [[nodiscard]] std::vector<std::pair<source::Call, std::size_t>>
  callsWithArgument(const rules::ArgumentPlaces &places) const;
  /// What the AST showed of one kind, by the token where it starts.
  [[nodiscard]] std::multimap<source::TokenIndex, const frontend::Observation *>
  observed(frontend::ObservationKind kind) const;
  /// False only where parsing showed that no unit compiles the token.
  [[nodiscard]] bool mayBeCompiled(source::TokenIndex token) const;

  /// False only for a token in a device function that no kernel calls.
  [[nodiscard]] bool mayRun(source::TokenIndex token) const;
  /// Whether HIP's platform macros or the project's own switch keep the token from AMD.
  [[nodiscard]] bool isForNvidiaOnly(source::TokenIndex token) const;
  [[nodiscard]] bool isOnOwnHipSide(source::TokenIndex token) const;
  /// A type or an expression that a rewrite repeats, with HIP's names for CUDA's.
  [[nodiscard]] std::string inHipSpelling(std::string_view text) const;

  void replace(source::TokenIndex token, std::string text) { replace({token, token + 1}, std::move(text)); }
  void replace(source::TokenRange range, std::string text);
  void insert(source::Offset offset, std::string text) { edits.push_back({offset, offset, std::move(text)}); }
  void wrap(source::TokenRange range, std::string before, std::string after);
  /// Keeps later passes from renaming or reporting the token.
  void claim(source::TokenIndex token) { vendorNames_.erase(token); }
  /// Counts a token that is CUDA's by its scope, such as a member of cub, towards the coverage.
  void adopt(source::TokenIndex token, const rules::Rule &rule) { adopted[token] = {.rule = &rule}; }
  /// Has the file include a header of rules/support/hipshift/, which is then copied into the port.
  void require(std::string_view supportHeader) { supportHeaders.emplace(supportHeader); }

  /// Adds a finding, unless a comment allows it there. In code that no unit compiles, an error is a warning.
  void report(std::string_view id, source::TokenIndex token, std::string message, std::string advice = {});

  std::vector<source::Edit> edits;
  std::vector<rules::Finding> findings;
  /// The tokens that were reported as needing a person, also where a comment allows it or no unit compiles
  /// them.
  std::set<source::TokenIndex> unresolved;
  std::set<std::string> supportHeaders;
  /// Support headers that an edit includes where it stands, and that are not added to the top of the file.
  std::set<std::string> headersInPlace;
  /// By support header, the lines that the port's copy of it gets at its end.
  std::map<std::string, std::set<std::string>> supportLines;
  std::map<source::TokenIndex, VendorName> adopted;
  /// #define lines for the top of the file.
  std::set<std::string> definitions;
  /// Other directives for the top of the file, which need no header before them.
  std::set<std::string> directives;
  /// All that was added to the top of the file.
  std::string heading;

private:
  [[nodiscard]] bool isAllowed(std::string_view id, unsigned line) const;

  std::string_view switchTurnedOn_;
  std::map<source::TokenIndex, VendorName> vendorNames_;
};

} // namespace hipshift::rewrite
