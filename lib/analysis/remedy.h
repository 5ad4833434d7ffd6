#pragma once

#include "lib/analysis/code.h"

namespace hipshift::analysis {

/// What a port must do about a place in the code.
struct Remedy {
  enum class Kind : std::uint8_t {
    /// The span runs for one lane of a wavefront after another, or for one warp after another.
    LanesTakeTurns,
    WarpsTakeTurns,
    /// Likewise for lanes, where the span is the rest of a function whose result has the type `text`.
    LanesReturnInTurn,
    /// The lanes must have joined again here: before a statement, or after one if there is a `text`.
    Rejoin,
    /// The span names an allocation whose memory is read before it is written.
    ZeroAllocation,
    /// The span is the body of a kernel each of whose warps gets a wavefront, or of a function that it calls.
    SpreadKernel,
    SpreadFunction,
    /// The span is the size of such a kernel's block, or the bound on it.
    SpreadBlock,
    SpreadBound,
    /// The span is the body of a kernel that uses PTX's barriers for part of a block.
    StartNamedBarriers,
    /// The finding `id` with the message `text`.
    Report,
  };

  Span span;
  Kind kind = Kind::Report;
  std::string text{};
  std::string id{};

  auto operator<=>(const Remedy &) const = default;
};

using Remedies = std::set<Remedy>;

} // namespace hipshift::analysis
