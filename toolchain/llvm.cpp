#include "toolchain/llvm.h"

#include "toolchain/defaults.h"
#include "toolchain/search.h"

namespace hipshift {

fs::path findClang() {
  return findPrefix({.what = "LLVM 22 with Clang",
                     .variable = "HIPSHIFT_LLVM",
                     .candidates = {buildDefaults.llvm, prefixOfProgram("clang++-22")},
                     .markers = {"bin/clang++"}}) /
         "bin/clang++";
}

} // namespace hipshift
