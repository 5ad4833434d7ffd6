// Two warps that share a wavefront cannot wait for each other in different branches. With twice the threads,
// of which every second warp leaves at once, they can.

#include "lib/analysis/hazards.h"

namespace hipshift::analysis {
namespace {

constexpr std::uint32_t largestSpreadBlock = 512;

bool asksForPlace(const Function &function) {
  return !function.body
              .find([](const Node &node) {
                return node.op == Op::ThreadIndex || node.op == Op::BlockSize || node.op == Op::Rank;
              })
              .empty();
}

Remedies spreadAlone(const Kernel &kernel) {
  const Code &code = kernel.code;
  const Shapes shapes = shapesOf(kernel);
  const auto fits = [](const Shape &shape) {
    return shape[0] <= largestSpreadBlock && shape[1] * shape[2] == 1;
  };
  // hipCUB's algorithms for a block count on full wavefronts.
  if (!shapes.areKnown || !std::ranges::all_of(shapes.all, fits) || !kernel.isWhole() ||
      !kernel.root().find([](const Node &node) { return node.is(Op::Barrier, 1); }).empty())
    return {};

  Remedies remedies{{code.functions.at(kernel.entry).span, Remedy::Kind::SpreadKernel}};
  for (auto launch = code.launches.lower_bound({.kernel = kernel.entry});
       launch != code.launches.end() && launch->kernel == kernel.entry; ++launch) {
    if (launch->block.end == 0)
      return {};
    remedies.insert({launch->block, Remedy::Kind::SpreadBlock});
    if (launch->bound.end != 0)
      remedies.insert({launch->bound, Remedy::Kind::SpreadBound});
  }
  std::set<Key> reached = code.reachableFrom(kernel.entry);
  for (const auto &[key, function] : code.functions)
    if (function.isIndirect && !function.isKernel)
      reached.merge(code.reachableFrom(key));
  for (const Key key : reached)
    if (const Function &function = code.functions.at(key); asksForPlace(function))
      remedies.insert({function.span, Remedy::Kind::SpreadFunction});
  return remedies;
}

} // namespace

Remedies remediesThatSpread(const Kernel &kernel) {
  const Code &code = kernel.code;
  Remedies remedies = spreadAlone(kernel);
  // A launch in a macro or a template may serve other kernels, which are then spread too.
  std::set<Key> done{kernel.entry};
  const auto isLeft = [&](const Launch &launch) {
    return !done.contains(launch.kernel) && remedies.contains({launch.block, Remedy::Kind::SpreadBlock});
  };
  for (auto other = std::ranges::find_if(code.launches, isLeft); other != code.launches.end();
       other = std::ranges::find_if(code.launches, isLeft)) {
    Remedies more =
        code.functions.contains(other->kernel) ? spreadAlone(Kernel(code, other->kernel)) : Remedies();
    if (more.empty())
      return {};
    done.insert(other->kernel);
    remedies.merge(more);
  }
  return remedies;
}

} // namespace hipshift::analysis
