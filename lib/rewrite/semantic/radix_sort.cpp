// hipCUB's radix sort has been seen to give a wrong order when it does not start at the lowest bit.
// It also takes keys apart into another kind of tuple.

#include "lib/rewrite/semantic/known_values.h"
#include "lib/rewrite/semantic/rules.h"

namespace hipshift::rewrite::semantic {

void radixSort(const clang::Stmt &statement, Match &match) {
  if (!match.vendorCall(statement).starts_with("Sort"))
    return;
  const auto &call = llvm::cast<clang::CallExpr>(statement);
  for (const auto &[parameter, argument] :
       llvm::zip(call.getDirectCallee()->parameters(), call.arguments())) {
    if (parameter->getName() == "decomposer")
      if (const analysis::Span span = match.spanBeside(argument->getSourceRange(), call.getEndLoc());
          span.end != 0)
        match.wrap(span, "hipshift::decomposer(", ")", "decomposer.h");
    if (parameter->getName() == "begin_bit")
      if (const KnownValues bit = knownValuesOf(*argument, match);
          !bit.areAll || bit.some != std::set<std::int64_t>{0})
        match.recorder.report("unchecked", argument->getBeginLoc(),
                              "hipCUB's radix sort is reported to go wrong when its first bit is above 0");
  }
}

} // namespace hipshift::rewrite::semantic
