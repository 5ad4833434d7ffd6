// kernel << <grid, block >> > (x)  ->  kernel <<<grid, block >>> (x)

#include "lib/rewrite/passes/passes.h"
#include "lib/source/statements.h"

namespace hipshift::passes {

void launchBrackets(FileRewrite &rewrite) {
  for (const TokenRange brackets : spacedLaunchBrackets(rewrite.tokens))
    rewrite.replace(brackets, std::string(3, rewrite.tokens[brackets.first].text.front()));
}

} // namespace hipshift::passes
