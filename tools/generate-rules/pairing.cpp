#include "tools/generate-rules/pairing.h"

#include "lib/support/text.h"
#include "tools/generate-rules/signatures.h"

#include <fmt/format.h>

namespace hipshift::generator {
namespace {

using frontend::DeclarationKind;
using frontend::Declarations;
using rules::Rule;
using rules::RuleSet;

/// Where the vendors chose other words for a whole family. Left: the start of a CUDA name's key; right:
/// HIP's.
const std::vector<std::pair<std::string_view, std::string_view>> familyWords = {
    {"devattr", "deviceattribute"},
    {"deviceattributemaximum", "deviceattributemax"},
    {"hostalloc", "hostmalloc"},
    {"memhostalloc", "hostmalloc"},
    {"memhostregister", "hostregister"},
    {"devicep2pattribute", "devp2pattr"},
    {"ctxsched", "deviceschedule"},
    {"sharedmemconfig", "sharedmem"},
    {"mempoolattrreuse", "mempoolreuse"},
    {"memallocgranularity", "memallocationgranularity"},
    {"jit", "jitoption"},
    {"array3d", "array"},
    {"extsem", "externalsemaphore"},
    {"graphnodetypeextsemas", "graphnodetypeextsemaphore"},
    {"kernelnodeattribute", "launchattribute"},
};

bool startsWithWord(std::string_view name, std::string_view prefix) {
  return name.size() > prefix.size() && name.starts_with(prefix);
}

/// A name's words without the vendor's prefix, case, underscores or a type's suffix: CUstream_st,
/// cudaStream_t and hipStream_t all give "stream". Empty for a name with none of the prefixes.
std::string keyOf(std::string_view name, std::initializer_list<std::string_view> prefixes) {
  const auto *prefix =
      std::ranges::find_if(prefixes, [&](auto start) { return startsWithWord(name, start); });
  if (prefix == prefixes.end())
    return {};
  name.remove_prefix(prefix->size());
  for (const std::string_view suffix : {"_st", "_enum", "_union", "_v1", "_v2", "_v3", "_t"})
    if (name.ends_with(suffix))
      name.remove_suffix(suffix.size());
  return replaceAll(toLower(name), "_", "");
}

std::string cudaKey(std::string_view name) {
  return keyOf(name, {"make_cuda", "cuda", "CUDA_", "CUDART_", "CU", "cu", "__nv_"});
}

std::string hipKey(std::string_view name) {
  return keyOf(name, {"make_hip", "hip", "HIP_", "HIP", "__hip_"});
}

bool isDriverName(std::string_view name) { return !contains(name, "cuda"); }

class Pairing {
public:
  Pairing(const Declarations &cuda, const Declarations &hip, const RuleSet &written)
      : cuda_(cuda), hip_(hip), written_(written) {
    for (const auto &[name, declaration] : hip)
      if (const std::string key = hipKey(name); !key.empty() && !declaration.isIncludeGuard)
        hipByKey_.emplace(key, name);
  }

  RuleSet run() {
    // Signatures are compared through the types' rules, so functions come last.
    for (const bool functions : {false, true})
      for (const auto &[name, declaration] : cuda_)
        if ((kindOf(cuda_, name) == DeclarationKind::Function) == functions &&
            written_.name(name) == nullptr && !hip_.contains(name))
          rules_.names[name] = pair(name);
    for (const auto &[name, declaration] : cuda_)
      pairFields(name, declaration);
    return std::move(rules_);
  }

private:
  [[nodiscard]] std::string translated(const std::string &name) const {
    const Rule *rule = written_.name(name) != nullptr ? written_.name(name) : rules_.name(name);
    return rule != nullptr ? rule->hip : name;
  }

  [[nodiscard]] std::vector<std::string> missingFields(const std::string &cudaName,
                                                       const std::string &hipName) const {
    return generator::missingFields(resolve(cuda_, cudaName), resolve(hip_, hipName));
  }

  /// The HIP names with the same words, the likeliest first.
  [[nodiscard]] std::vector<std::string> candidates(const std::string &name) const {
    const std::string key = cudaKey(name);
    std::vector<std::string> keys = {key};
    if (isDriverName(name))
      keys = {"drv" + key, "module" + key, key};
    for (const auto &[cudaWords, hipWords] : familyWords)
      if (key.starts_with(cudaWords))
        keys.insert(kindOf(cuda_, name) == DeclarationKind::Constant ? keys.begin() : keys.end(),
                    std::string(hipWords) + key.substr(cudaWords.size()));

    std::vector<std::string> found;
    for (const std::string &wanted : keys) {
      const auto sameKey = static_cast<std::ptrdiff_t>(found.size());
      for (auto [entry, end] = hipByKey_.equal_range(wanted); entry != end; ++entry)
        if (kindOf(hip_, entry->second) == kindOf(cuda_, name))
          found.push_back(entry->second);
      // HIP keeps the driver's structs apart as HIP_NAME or HIPname, and usually keeps a `_t` too.
      std::stable_sort(found.begin() + sameKey, found.end(),
                       [&](const std::string &left, const std::string &right) {
                         const auto distance = [&](const std::string &candidate) {
                           return std::tuple(missingFields(name, candidate).size(),
                                             candidate.starts_with("HIP") != name.starts_with("CU"),
                                             candidate.ends_with("_t") != name.ends_with("_t"));
                         };
                         return distance(left) < distance(right);
                       });
    }
    return found;
  }

  [[nodiscard]] bool sameSignature(const std::string &cudaName, const std::string &hipName) const {
    const std::vector<frontend::Signature> &wanted = resolve(cuda_, cudaName).signatures;
    // Templates have no signature to compare; the tests compile them.
    if (wanted.empty())
      return true;
    return std::ranges::any_of(resolve(hip_, hipName).signatures, [&](const frontend::Signature &offered) {
      return std::ranges::equal(wanted.front(), offered, [&](const auto &cudaType, const auto &hipType) {
        return sameType(cudaType, hipType, hip_,
                        [this](const std::string &name) { return translated(name); });
      });
    });
  }

  [[nodiscard]] Rule pair(const std::string &name) const {
    Rule rule;
    if (cudaKey(name).empty() || cuda_.at(name).isIncludeGuard)
      return rule;
    // A struct's tag and a function's versioned name follow the hand-written rule for their usual name.
    for (const auto &[alias, declaration] : cuda_)
      if (const Rule *usual = declaration.aliasOf == name ? written_.name(alias) : nullptr;
          usual != nullptr && (declaration.kind == DeclarationKind::Macro || !declaration.fields.empty()))
        return *usual;
    for (const std::string &candidate : candidates(name)) {
      if (kindOf(cuda_, name) != DeclarationKind::Function || sameSignature(name, candidate))
        return {.hip = candidate};
      rule.advice = fmt::format("{} is the nearest, and takes other arguments.", candidate);
    }
    return rule;
  }

  void pairFields(const std::string &name, const frontend::Declaration &declaration) {
    const std::string target = translated(name);
    // A field's use is known by its struct's tag, or by the typedef of a struct without one.
    if (target == name || !hip_.contains(target) ||
        (!declaration.aliasOf.empty() && declaration.aliasOf != name))
      return;
    for (const std::string &field : missingFields(name, target))
      if (const std::string key = fmt::format("{}.{}", name, field); written_.member(key) == nullptr)
        rules_.members[key] = {};
  }

  const Declarations &cuda_;
  const Declarations &hip_;
  const RuleSet &written_;
  std::multimap<std::string, std::string> hipByKey_;
  RuleSet rules_;
};

} // namespace

RuleSet pairDeclarations(const Declarations &cuda, const Declarations &hip, const RuleSet &written) {
  return Pairing(cuda, hip, written).run();
}

} // namespace hipshift::generator
