// Gives a program the hardware's atomic addition of floats, if its kernels can reach no memory on which that
// is lost.

#include "lib/buildfile/read/build_files.h"
#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

/// Also in code that no unit compiles, and in the names of other libraries' allocators.
bool mayNameOtherMemory(const source::Token &token) {
  return token.isIdentifier() &&
         std::ranges::any_of(std::array{"anaged", "universal", "nified", "Peer", "Ipc", "HostRegister",
                                        "Mapped", "MemMap", "MemPool", "GetDevicePointer", "External",
                                        "nvshmem", "pinned_"},
                             [&](const char *part) { return contains(token.text, part); });
}

/// A library's callers may hand it any memory.
bool mayBeALibrary(const project::Project &project) {
  const auto hasMain = [&](std::size_t unit) {
    const source::TokenizedText &tokens = *project.sources[unit].tokens;
    return source::mentions(tokens, {0, tokens.size()}, {"main"});
  };
  const auto makesLibrary = [&](const fs::path &file) {
    if (!buildfile::isBuildFile(file) || !fs::is_regular_file(project.root / file))
      return file.extension() == ".py";
    const std::string text = toLower(readFile(project.root / file));
    return std::ranges::any_of(
        std::array{"add_library", "-shared", "-lib ", "ar r", "ar c", "ar -", "(ar)", "{ar}"},
        [&](const char *sign) { return contains(text, sign); });
  };
  return std::ranges::count_if(project.units(), hasMain) != 1 ||
         std::ranges::any_of(project.otherFiles, makesLibrary);
}

struct ReachesOnlyOwnMemory {
  bool holds;

  explicit ReachesOnlyOwnMemory(const ProjectView &view)
      : holds(!view.facts.traits.contains("host-memory-in-kernels") && view.facts.failures.empty() &&
              view.project.excluded.empty() && !mayBeALibrary(view.project) &&
              std::ranges::none_of(view.project.sources, [](const project::SourceFile &file) {
                return !project::isSupportHeader(file) &&
                       source::anyToken(*file.tokens, {0, file.tokens->size()}, mayNameOtherMemory);
              })) {}
};

} // namespace

void floatAtomics(FileRewrite &rewrite) {
  if (rewrite.view.facts.traits.contains("adds-floats-atomically") &&
      source::mentions(rewrite.tokens, {0, rewrite.tokens.size()}, {"atomicAdd"}) &&
      rewrite.view.survey<ReachesOnlyOwnMemory>().holds)
    rewrite.require("device_atomics.h");
}

} // namespace hipshift::rewrite::passes
