// kernel << <grid, block >> > (x)  ->  kernel <<<grid, block >>> (x)

#include "lib/rewrite/passes/passes.h"
#include "lib/source/statements.h"

namespace hipshift::rewrite::passes {

void launchBrackets(FileRewrite &rewrite) {
  for (const source::TokenRange brackets : source::spacedLaunchBrackets(rewrite.tokens))
    rewrite.replace(brackets, std::string(3, rewrite.tokens[brackets.first].text.front()));
}

} // namespace hipshift::rewrite::passes
