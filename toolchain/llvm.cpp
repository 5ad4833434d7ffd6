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

Arguments compileWith(const fs::path &clang) {
  const fs::path prefix = clang.parent_path().parent_path();
  const fs::path sysroot = firstExisting(prefix, {"x86_64-conda-linux-gnu/sysroot"});
  if (sysroot.empty())
    return {clang};
  return {clang, "--no-default-config", "--sysroot=" + sysroot.string()};
}

} // namespace hipshift
