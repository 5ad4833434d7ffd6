// hipCUB's radix sort has been seen to give a wrong order when it does not start at the lowest bit.

#include "lib/rewrite/semantic/known_values.h"
#include "lib/rewrite/semantic/rules.h"

namespace hipshift::rewrite::semantic {

void radixSort(const clang::Stmt &statement, Match &match) {
  if (!match.vendorCall(statement).starts_with("Sort"))
    return;
  const auto &call = llvm::cast<clang::CallExpr>(statement);
  for (const clang::ParmVarDecl *parameter : call.getDirectCallee()->parameters())
    if (const unsigned place = parameter->getFunctionScopeIndex();
        parameter->getName() == "begin_bit" && place < call.getNumArgs())
      if (const KnownValues bit = knownValuesOf(*call.getArg(place), match);
          !bit.areAll || bit.some != std::set<std::int64_t>{0})
        match.recorder.report("unchecked", call.getArg(place)->getBeginLoc(),
                              "hipCUB's radix sort is reported to go wrong when its first bit is above 0");
}

} // namespace hipshift::rewrite::semantic
