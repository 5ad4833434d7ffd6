#pragma once

#include "lib/emulator/protocol/observations.h"

namespace hipshift::emulator {

/// The memory that a launch, a copy or a fill has read and written.
struct Footprint {
  struct Span {
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;
    std::size_t party = 0;
    bool isAtomic = false;
  };

  /// Both in the order of their addresses.
  std::vector<Span> reads;
  std::vector<Span> writes;
  std::vector<Party> parties;

  /// Spans must come in order. Past a limit they are dropped.
  void add(bool isWrite, const Span &span) {
    constexpr std::size_t mostSpans = 20000;
    std::vector<Span> &spans = isWrite ? writes : reads;
    if (!spans.empty() && spans.back().end == span.begin && spans.back().party == span.party)
      spans.back().end = span.end;
    else if (spans.size() < mostSpans)
      spans.push_back(span);
  }
};

} // namespace hipshift::emulator
