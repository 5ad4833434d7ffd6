#include "tools/generate-rules/library_pairing.h"

#include "lib/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace hipshift::generator {
namespace {

using frontend::Declaration;
using frontend::DeclarationKind;
using frontend::Declarations;
using frontend::Signature;

std::string firstOf(const PatternTable &table, std::string_view name) {
  const std::vector<std::string> results = expandAll(table, name);
  return results.empty() ? std::string() : results.front();
}

class LibraryPairing {
public:
  LibraryPairing(const Library &library, const Declarations &cuda, const Declarations &hip,
                 const rules::RuleSet &written, const Translate &earlier)
      : library_(library), cuda_(cuda), hip_(hip), written_(written), earlier_(earlier) {}

  RuleFile run() {
    std::vector<std::string> names;
    for (const auto &[name, declaration] : cuda_)
      if (library_.ownHeaders.matches(declaration.header.string()) && library_.publicNames.matches(name) &&
          !library_.privateNames.matches(name))
        names.push_back(name);
    // Signatures are compared through the types' rules, so functions come last.
    std::ranges::stable_partition(
        names, [&](const std::string &name) { return kindOf(cuda_, name) != DeclarationKind::Function; });
    for (const std::string &name : names)
      if (written_.name(name) == nullptr)
        rules_.names[name] = pair(name);
    for (const std::string &name : names)
      if (kindOf(cuda_, name) == DeclarationKind::Type && !contains(name, "::"))
        compareTypes(name);
    addRetiredNames();
    return std::move(rules_);
  }

private:
  [[nodiscard]] std::string translated(const std::string &name) const {
    const auto own = rules_.names.find(name);
    return own != rules_.names.end() ? own->second.hip : earlier_(name);
  }

  /// C++ turns no number into an enum, and one enum's numbers mean nothing as another's.
  [[nodiscard]] bool accepts(const frontend::ParameterType &cudaType,
                             const frontend::ParameterType &hipType) const {
    frontend::ParameterType strict = cudaType;
    if (cudaType.isEnum || hipType.isEnum)
      std::erase(strict.spellings, "integer");
    // An unnamed enum, or a type with no counterpart, would pass for any unnamed one.
    std::erase_if(strict.spellings, [this](const std::string &spelling) {
      return translated(spelling.substr(0, spelling.find('*'))).empty();
    });
    if (cudaType.written == "float")
      strict.spellings.emplace_back("double");
    return sameType(strict, hipType, hip_, [this](const std::string &name) {
      const std::string target = translated(name);
      const auto alias = hip_.find(target);
      return alias != hip_.end() && !alias->second.definedAs.empty() ? alias->second.definedAs : target;
    });
  }

  /// The overload of HIP's function that takes the arguments of one of CUDA's.
  [[nodiscard]] const Signature *overloadFor(const Signature &wanted, const Declaration &offered) const {
    const auto found = std::ranges::find_if(offered.signatures, [&](const Signature &signature) {
      return std::ranges::equal(wanted, signature,
                                [this](const auto &cuda, const auto &hip) { return accepts(cuda, hip); });
    });
    return found != offered.signatures.end() ? &*found : nullptr;
  }

  /// HIP's libraries leave out some of CUDA's `const`s, without writing through those pointers.
  void addCasts(const std::string &name, const std::string &target, const Signature &wanted,
                const Signature &offered) {
    std::vector<std::string> arguments;
    bool needsCast = false;
    for (std::size_t index = 1; index < wanted.size(); ++index) {
      const unsigned from = wanted[index].constLevels;
      const unsigned to = offered[index].constLevels;
      // `T **` converts to `const T *const *`, but not to `const T **`.
      const bool converts = (from & ~to) == 0 && (to == from || (to & 1U) != 0);
      needsCast = needsCast || !converts;
      arguments.push_back(converts ? fmt::format("${}", index)
                                   : fmt::format("({})${}", offered[index].written, index));
    }
    if (needsCast)
      rules_.calls[fmt::format("{}/{}", name, arguments.size())] = {
          .hip = fmt::format("{}({})", target, join(arguments, ", "))};
  }

  /// Whether `target` can stand for `name`. Templates have no signature to compare; the tests compile them.
  bool adopt(const std::string &name, const std::string &target) {
    if (contains(name, "::"))
      return true;
    if (kindOf(cuda_, name) != DeclarationKind::Function)
      return kindOf(cuda_, name) == kindOf(hip_, target);
    const Declaration &wanted = resolve(cuda_, name);
    const Declaration &offered = resolve(hip_, target);
    if (wanted.signatures.empty() || offered.hasTemplate)
      return offered.kind == DeclarationKind::Function;
    const Signature *overload = overloadFor(wanted.signatures.front(), offered);
    if (overload != nullptr)
      addCasts(name, target, wanted.signatures.front(), *overload);
    return overload != nullptr;
  }

  rules::Rule pair(const std::string &name) {
    std::string nearest;
    for (const std::string &target : expandAll(library_.renames, name)) {
      if (!hip_.contains(target))
        continue;
      if (!library_.otherMeaning.matches(name) && adopt(name, target))
        return {.hip = target, .finding = firstOf(library_.findings, name)};
      if (nearest.empty())
        nearest = target;
    }
    std::string advice = firstOf(library_.advice, name);
    if (!nearest.empty())
      advice = fmt::format("{} is the nearest, and differs in its arguments or their meaning.", nearest);
    else if (advice.empty())
      advice = fmt::format("{} lacks it; compose it from that library's other calls.", library_.counterpart);
    return {.advice = advice};
  }

  void compareTypes(const std::string &name) {
    const std::string target = translated(name);
    if (!hip_.contains(target))
      return;
    const Declaration &cudaType = resolve(cuda_, name);
    const Declaration &hipType = resolve(hip_, target);
    // A field's use is known by its struct's tag, or by the typedef of a struct without one.
    if (cudaType.aliasOf.empty() || cudaType.aliasOf == name)
      for (const std::string &field : missingFields(cudaType, hipType))
        rules_.members[fmt::format("{}.{}", name, field)] = {
            .advice = fmt::format("{} is laid out otherwise; use it through {}'s functions.", target,
                                  library_.counterpart)};

    const bool isRenumbered = std::ranges::any_of(cudaType.enumerators, [&](const auto &enumerator) {
      const auto counterpart = hipType.enumerators.find(translated(enumerator.first));
      // One such as ncclNumTypes only counts the others.
      return counterpart != hipType.enumerators.end() && counterpart->second != enumerator.second &&
             !contains(enumerator.first, "Num");
    });
    // A status that passes through an integer came from the same library.
    if (isRenumbered && !contains(name, "Status") && !contains(name, "Result"))
      rules_.calls[name + "/1"] = {.hip = target + "($1)", .finding = "enum-values"};
  }

  /// Names that older CUDA has and the installed one has not, known by those that HIP kept.
  void addRetiredNames() {
    for (const auto &[target, declaration] : hip_)
      for (const std::string &name : expandAll(library_.retired, target))
        if (!cuda_.contains(name) && written_.name(name) == nullptr)
          rules_.names[name] = {.hip = target};
  }

  const Library &library_;
  const Declarations &cuda_;
  const Declarations &hip_;
  const rules::RuleSet &written_;
  const Translate &earlier_;
  RuleFile rules_;
};

} // namespace

RuleFile pairLibrary(const Library &library, const Declarations &cuda, const Declarations &hip,
                     const rules::RuleSet &written, const Translate &earlier) {
  return LibraryPairing(library, cuda, hip, written, earlier).run();
}

} // namespace hipshift::generator
