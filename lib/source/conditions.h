#pragma once

#include "lib/source/tokens.h"

#include <functional>

namespace hipshift::source {

/// A number, or nothing where it is not known.
using Value = std::optional<std::int64_t>;

/// The value of an integer expression such as that of an #if. `valueOf` is asked for each name, `defined`
/// test, member or call in it.
Value evaluate(const TokenizedText &tokens, TokenRange expression,
               const std::function<Value(TokenRange)> &valueOf);

} // namespace hipshift::source
