// AMD's compiler allows for blocks of 1,024 threads, and so for few registers, unless a kernel says
// otherwise.
//   __global__ void step(float *p) {  ->  __global__ __launch_bounds__(128) void step(float *p) {

#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

/// The kernel's name and parameters, if `__global__` and its result type are all that come before them.
std::optional<source::Call> plainKernelAt(const source::TokenizedText &tokens, source::TokenIndex keyword) {
  if (tokens[keyword] != "__global__" || tokens[keyword].directive >= 0 || tokens[keyword - 1] == ")")
    return std::nullopt;
  source::TokenIndex name = keyword + 1;
  while (tokens[name] == "void" || tokens[name] == "static" || tokens[name] == "inline")
    ++name;
  return source::callAt(tokens, name);
}

/// A launch that the parse has not seen, in another configuration or a macro, may have a larger block.
bool mayHaveOtherLaunches(const FileRewrite &rewrite, std::string_view name) {
  for (std::size_t source = 0; source < rewrite.project.sources.size(); ++source) {
    const FileRewrite other(rewrite.view, source, {});
    for (source::TokenIndex index = 0; index < other.tokens.size(); ++index)
      if (other.tokens[index] == name &&
          (!other.facts.parsed || !other.mayBeCompiled(index) || other.tokens[index].directive >= 0))
        return true;
  }
  return false;
}

} // namespace

void launchBounds(FileRewrite &rewrite, const std::map<std::string, unsigned> &bounds) {
  const source::TokenizedText &tokens = rewrite.tokens;
  for (source::TokenIndex index = 0; !bounds.empty() && index < tokens.size(); ++index) {
    const std::optional<source::Call> kernel = plainKernelAt(tokens, index);
    const auto bound = kernel ? bounds.find(std::string(tokens[kernel->name].text)) : bounds.end();
    if (!kernel || bound == bounds.end() || tokens[kernel->close + 1] != "{" ||
        mayHaveOtherLaunches(rewrite, bound->first))
      continue;
    rewrite.insert(tokens[index].end(), fmt::format(" __launch_bounds__({})", bound->second));
    rewrite.report(
        "launch-bounds", index,
        fmt::format("{} gets `__launch_bounds__({})`, its largest block, and so spills fewer registers",
                    bound->first, bound->second));
  }
}

} // namespace hipshift::rewrite::passes
