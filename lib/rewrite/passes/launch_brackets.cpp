// kernel << <grid, block >> > (x)  ->  kernel <<<grid, block >>> (x)

#include "lib/source/launch_brackets.h"
#include "lib/rewrite/passes/passes.h"

namespace hipshift::rewrite::passes {

void launchBrackets(FileRewrite &rewrite) {
  for (const source::TokenRange brackets : source::spacedLaunchBrackets(rewrite.tokens))
    rewrite.replace(brackets, std::string(3, rewrite.tokens[brackets.first].text.front()));
}

} // namespace hipshift::rewrite::passes
