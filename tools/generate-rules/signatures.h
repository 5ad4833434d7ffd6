#pragma once

#include "lib/frontend/declarations.h"

#include <functional>

namespace hipshift::generator {

/// What a name declares, seen through the macros that rename it.
const frontend::Declaration &resolve(const frontend::Declarations &all, const std::string &name);
/// The kind of that; a constant may be an enumerator on one side and a macro on the other.
frontend::DeclarationKind kindOf(const frontend::Declarations &all, const std::string &name);
/// The fields of CUDA's struct that HIP's lacks.
std::vector<std::string> missingFields(const frontend::Declaration &cuda, const frontend::Declaration &hip);

/// Gives the HIP spelling of a CUDA name, or the name itself where it has no rule.
using Translate = std::function<std::string(const std::string &)>;

/// Whether the port of CUDA's type is HIP's, but for const. Enums and integers pass for each other.
bool sameType(const frontend::ParameterType &cudaType, const frontend::ParameterType &hipType,
              const frontend::Declarations &hip, const Translate &translate);

} // namespace hipshift::generator
