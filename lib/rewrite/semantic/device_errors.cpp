// CUDA has cudaGetErrorString and cudaGetErrorName in device code too, and HIP only on the host.

#include "lib/rewrite/semantic/rules.h"

namespace hipshift::rewrite::semantic {

void deviceErrors(const clang::Stmt &statement, Match &match) {
  if (match.mayRunOnDevice &&
      llvm::is_contained({"cudaGetErrorString", "cudaGetErrorName"}, match.vendorCall(statement)))
    match.require(statement.getBeginLoc(), "device_errors.h");
}

} // namespace hipshift::rewrite::semantic
