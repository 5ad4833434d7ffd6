// nvcc leaves host code to GCC, which evaluates arguments from the last to the first. hipcc is Clang, which
// starts with the first.
//   make_float2(rand(), rand())

#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {

void argumentOrder(FileRewrite &rewrite) {
  for (const auto &[call, seen] : rewrite.observed(frontend::ObservationKind::OrderedArguments))
    rewrite.report("argument-order", call,
                   fmt::format("several arguments draw from '{}', and HIP's compiler evaluates them in the "
                               "opposite order to GCC",
                               seen->text));
}

} // namespace hipshift::rewrite::passes
