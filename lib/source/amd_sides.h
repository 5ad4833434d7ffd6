#pragma once

#include "lib/source/edits.h"

// What --keep-cuda writes into a project's own files is an AMD side, beside text that stays NVIDIA's. Each
// carries a mark with its digest, so that a later port can tell its own from one that a person has changed.
namespace hipshift::source {

inline constexpr std::string_view amdMacro = "__HIP_PLATFORM_AMD__";

/// How one language chooses between the two sides.
struct SwitchSyntax {
  std::string_view open;
  std::string_view otherwise;
  std::string_view close;
  std::string_view commentStart;
  std::string_view commentEnd;
};

inline constexpr SwitchSyntax sourceSwitch{"#ifdef __HIP_PLATFORM_AMD__", "#else", "#endif", "/*", " */"};
inline constexpr SwitchSyntax makeSwitch{"ifeq ($(USE_HIP),1)", "else", "endif", "#", ""};
inline constexpr SwitchSyntax cmakeSwitch{"if(USE_HIP)", "else()", "endif()", "#", ""};

/// Both sides are whole lines, and either may be empty.
std::string bothSides(const SwitchSyntax &syntax, std::string_view amd, std::string_view nvidia,
                      std::string_view lineEnd);

/// Goes before the condition of an #if, and replaces it on AMD.
std::string conditionForAmd(std::string_view condition);
/// Goes after a lone `defined(X)` or `!defined(X)`, and tests one more macro in the same way.
std::string furtherTest(std::string_view macro, bool isNegated);

struct AmdSides {
  /// The deletions that leave only NVIDIA's sides, in order.
  std::vector<Edit> written;
  /// The whole of each switch whose digest no longer fits.
  std::vector<Edit> changedByHand;

  static AmdSides of(std::string_view text, const SwitchSyntax &syntax);
};

/// With blanks in place of `spans`, so that offsets and lines stay.
std::string blankedOut(std::string text, const std::vector<Edit> &spans);

} // namespace hipshift::source
