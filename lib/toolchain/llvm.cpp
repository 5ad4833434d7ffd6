#include "lib/toolchain/llvm.h"

#include "lib/toolchain/defaults.h"
#include "lib/toolchain/search.h"

namespace hipshift::toolchain {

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

Arguments machineIncludePaths() {
  return {"-isystem",   installedPath("share/hipshift/rules/older_gcc"),
          "-idirafter", "/usr/local/include",
          "-idirafter", "/usr/include/x86_64-linux-gnu",
          "-idirafter", "/usr/include"};
}

Arguments machineSearchPaths() {
  // The machine's libraries, such as MPI, may need a newer C library than the compiler's own.
  return machineIncludePaths() + Arguments{"-Wl,-L/usr/local/lib,-L/usr/lib/x86_64-linux-gnu,-L/usr/lib64",
                                           "-Wl,--allow-shlib-undefined"};
}

std::optional<fs::path> findBuildTool(std::string_view name) {
  const fs::path own = firstExisting(findClang().parent_path(), {name});
  return own.empty() ? findProgram(name) : own;
}

} // namespace hipshift::toolchain
