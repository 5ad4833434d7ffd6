#pragma once

#include "lib/analysis/kernel.h"

namespace hipshift::analysis {

inline constexpr std::size_t warpLanes = 32;
inline constexpr std::size_t wavefrontLanes = 64;

/// What one thread holds: `number`, plus an unknown multiple of `step` if there is a `symbol`. Equal symbols
/// stand for equal unknowns.
struct LaneValue {
  std::int64_t number = 0;
  std::uint64_t symbol = 0;
  std::int64_t step = 0;

  bool operator==(const LaneValue &) const = default;
  [[nodiscard]] bool isKnown() const { return symbol == 0; }
  [[nodiscard]] bool surelyDiffers(const LaneValue &other) const {
    return symbol == other.symbol && number != other.number;
  }
};

/// What must be true for one thread to get to a node.
struct Path {
  bool isPossible = true;
  /// Each condition, and whether it must be zero.
  std::vector<std::pair<LaneValue, bool>> isZero;

  bool operator==(const Path &) const = default;
  /// Whether one thread can be on this path while another is on that.
  [[nodiscard]] bool allows(const Path &other) const;
};

/// Which values and branches can differ between the threads of a block. It works each value out for every
/// thread.
class Lanes {
public:
  Lanes(const Kernel &kernel, Shape shape);

  [[nodiscard]] std::size_t count() const { return count_; }
  const std::vector<LaneValue> &valuesOf(const Node &node);
  const std::vector<Path> &pathsTo(const Node &node);

  /// Whether the test holds for two different threads of one group, such as a warp, of which the first gets
  /// to `first` while the second gets to `second`.
  bool anyPair(const Node &first, const Node &second, std::size_t group,
               const std::function<bool(std::size_t, std::size_t)> &test);

private:
  using Values = std::vector<LaneValue>;

  Values evaluate(const Node &node);
  Values ofVariable(const Node &load);
  Values ofCollective(const Node &call);
  Values ofSource(const Node &node);
  Values dependingOn(const Node &node, const Nodes &inputs);
  Values each(const std::function<LaneValue(std::size_t)> &value) const;
  void require(std::vector<Path> &paths, const Node &condition, bool holds);

  const Kernel &kernel_;
  Shape shape_;
  std::size_t count_;
  std::unordered_map<const Node *, Values> values_;
  std::unordered_map<const Node *, std::vector<Path>> paths_;
};

struct Shapes {
  std::set<Shape> all;
  /// False if the block size is chosen at run time, and these shapes are only examples.
  bool areKnown = false;
};

Shapes shapesOf(const Kernel &kernel);

} // namespace hipshift::analysis
