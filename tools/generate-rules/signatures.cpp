#include "tools/generate-rules/signatures.h"

#include <algorithm>

namespace hipshift::generator {

using frontend::Declaration;
using frontend::DeclarationKind;

const Declaration &resolve(const frontend::Declarations &all, const std::string &name) {
  const Declaration &declaration = all.at(name);
  // A header may declare a function and then hide it behind a macro of the same name.
  const bool renames =
      (declaration.kind == DeclarationKind::Macro || declaration.kind == DeclarationKind::Function) &&
      declaration.aliasOf != name && all.contains(declaration.aliasOf);
  return renames ? resolve(all, declaration.aliasOf) : declaration;
}

DeclarationKind kindOf(const frontend::Declarations &all, const std::string &name) {
  const DeclarationKind kind = resolve(all, name).kind;
  return kind == DeclarationKind::Macro ? DeclarationKind::Constant : kind;
}

std::vector<std::string> missingFields(const Declaration &cuda, const Declaration &hip) {
  std::vector<std::string> fields = cuda.fields;
  std::erase_if(fields, [&](const std::string &field) { return std::ranges::count(hip.fields, field) > 0; });
  return fields;
}

bool sameType(const frontend::ParameterType &cudaType, const frontend::ParameterType &hipType,
              const frontend::Declarations &hip, const Translate &translate) {
  const auto hipHas = [&](const std::string &wanted) {
    return std::ranges::find(hipType.spellings, wanted) != hipType.spellings.end();
  };
  return std::ranges::any_of(cudaType.spellings, [&](const std::string &spelling) {
    const std::size_t stars = std::min(spelling.find('*'), spelling.size());
    const std::string base = translate(spelling.substr(0, stars));
    const std::string pointers = spelling.substr(stars);
    const auto alias = hip.find(base);
    // hipArray_t is a pointer to the tag that some prototypes name.
    const bool throughAlias =
        alias != hip.end() && !alias->second.aliasOf.empty() &&
        (hipHas(alias->second.aliasOf + pointers) ||
         (alias->second.fields.empty() && hipHas(alias->second.aliasOf + pointers + "*")));
    return hipHas(base + pointers) || throughAlias ||
           (base == "hipDeviceptr_t" && hipHas("void*" + pointers));
  });
}

} // namespace hipshift::generator
