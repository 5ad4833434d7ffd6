// Says where the compute capability that a port declares leaves code out.
//   #if __CUDA_ARCH__ >= 800  ...  #endif

#include "lib/project/levels.h"
#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {

void levels(FileRewrite &rewrite) {
  const int level = rewrite.view.level;
  for (const project::LevelTest &test : rewrite.project.levelTests)
    if (test.source == rewrite.index && test.isWork && test.dropsAt.contains(level) &&
        rewrite.mayBeCompiled(test.token - 1))
      rewrite.report("level-drops-code", test.token,
                     fmt::format("the port declares compute capability {}.{}, at which {}", level / 10,
                                 level % 10,
                                 test.isWholeWork ? "this work is skipped" : "this code is left out"));
}

} // namespace hipshift::rewrite::passes
