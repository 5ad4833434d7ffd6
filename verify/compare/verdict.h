#pragma once

#include <string_view>

namespace hipshift::compare {

/// What the evidence says of a port. Only the command line turns it into an exit status.
enum class Verdict { Pass, Inconclusive, Fail };

/// A difference outweighs a doubt, which outweighs a pass.
inline Verdict worseOf(Verdict first, Verdict second) { return first < second ? second : first; }

/// As reports spell it.
inline std::string_view nameOf(Verdict verdict) {
  if (verdict == Verdict::Pass)
    return "pass";
  return verdict == Verdict::Fail ? "fail" : "inconclusive";
}

} // namespace hipshift::compare
