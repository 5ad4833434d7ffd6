#pragma once

#include "lib/types/source_types.h"

namespace hipshift::types {

/// The elements of a parameter as a kernel's signature spells it, such as "float const*". Empty unless they
/// are scalars or vectors of them.
Layout layoutBehind(std::string_view pointerType);

} // namespace hipshift::types
