#pragma once

#include "lib/support/files.h"

#include "lib/rules/rocm_version.h"
#include <map>
#include <unordered_map>
#include <vector>

namespace hipshift::rules {

/// What becomes of one CUDA name, member or header. docs/rules.md describes the file format.
struct Rule {
  /// The HIP spelling; empty when HIP has none.
  std::string hip{};
  /// The spelling as the operand of #ifdef or `defined`, where that differs.
  std::string tested{};
  /// The support header that declares `hip`, if HIP itself does not.
  std::string support{};
  /// What to do instead, for a name without an equivalent.
  std::string advice{};
  /// The id of a finding that each use raises, whether or not it is renamed.
  std::string finding{};
  std::string library{};
  /// The ROCm from which on `hip` is known to exist, if that is not the oldest.
  std::optional<RocmVersion> needs{};

  [[nodiscard]] bool isMapped() const { return !hip.empty(); }
};

using RuleTable = std::map<std::string, Rule, std::less<>>;

struct RuleSet {
  RuleTable names;
  /// Keyed "function/2" for a call with two arguments. `hip` is a pattern such as "hipFunction($1, $2, 0)".
  RuleTable calls;
  /// Keyed "Struct.member".
  RuleTable members;
  /// Keyed as spelled in an #include. A key that ends in `*` stands for every header that starts so.
  RuleTable headers;
  /// The global names that HIP has and CUDA has not. `hip` is "macro" or "declaration".
  RuleTable reserved;
  /// The ROCm that the port is for.
  RocmVersion rocm = newestRocm;
  /// Tells apart the changes that were made to the built-in rules.
  std::string changes{};

  /// The rules that come with hipshift: generated ones first, then the hand-written ones that override them.
  static RuleSet builtIn();

  /// Adds a file's rules, which replace earlier ones of the same key.
  void load(const fs::path &file);
  /// Loads each rule file of a folder, in name order.
  void loadFolder(const fs::path &folder);

  /// Leaves warps as wide as the chip makes them, and reports each use that assumes 32 lanes.
  void useNativeWarps();

  [[nodiscard]] const Rule *reservedName(std::string_view name) const;
  [[nodiscard]] bool hasCallRules(std::string_view function) const;
  [[nodiscard]] const Rule *name(std::string_view cudaName) const;
  [[nodiscard]] const Rule *call(std::string_view function, std::size_t arguments) const;
  [[nodiscard]] const Rule *member(std::string_view qualifiedName) const;
  [[nodiscard]] const Rule *header(std::string_view spelling) const;
};

/// `RuleSet::builtIn()`, read once.
const RuleSet &builtInRules();

/// The folder of rules, findings' texts and support headers that comes with hipshift.
fs::path rulesFolder();

/// "/usr/local/cuda-10.1/include/cuda.h" gives "cuda.h". A relative name stays as it is.
std::string_view belowIncludeFolder(std::string_view header);

} // namespace hipshift::rules
