#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hipshift::compare {

/// From best to worst.
enum class Outcome {
  Same,
  /// Left out on purpose: by a rule, or because it holds clock readings or a library's temporary storage.
  LeftOut,
  /// The reference's own runs disagree, and the candidate is not shown to be wrong.
  Nondeterministic,
  NotCompared,
  Differs,
};

/// "same", "left-out", "nondeterministic", "not-compared", "differs".
std::string_view nameOf(Outcome outcome);

/// The first value that differs, and the copy, launch or file that it is part of.
struct Divergence {
  /// "copy 2 of 5", "after launch 7"; empty for a file.
  std::string moment{};
  /// "[1234]", "[3].velocity.x", "[row 2, column 7]", "line 3, field 2".
  std::string place{};
  /// The element of the allocation or the file, from 0; for text, the line, from 1.
  std::uint64_t index = 0;
  std::string reference{};
  std::string candidate{};
  std::uint64_t differing = 0;
  std::uint64_t values = 0;
  /// The candidate's kernel that last could have written the value; empty if none did.
  std::string kernel{};
  /// Which launch that was, as in "launch 7, 16x16 blocks of 256 threads".
  std::string launch{};
};

/// The largest errors of the finite values, each by itself. ULPs count for floating-point types only.
struct LargestErrors {
  double absolute = 0;
  double relative = 0;
  std::uint64_t ulps = 0;
};

/// How a buffer or an output file compares.
struct DataResult {
  /// "#2 (out)" for the second allocation, a device variable's name, or a file's path.
  std::string name{};
  Outcome outcome = Outcome::Same;
  std::string type{};
  /// "source", "kernels", "configuration", "header" or "guessed"; empty for text.
  std::string typeOrigin{};
  /// Over all the times that it came back from the device.
  std::uint64_t values = 0;
  std::uint64_t varying = 0;
  /// Of the divergence's copy if there is one, and otherwise of all.
  LargestErrors largest{};
  std::optional<Divergence> divergence{};
  std::string remark{};
  /// Kernels have written it, and some value in it is a number that depends on neither the clock nor the
  /// device.
  bool isComputed = false;
  /// The option that would accept the difference, if it may be rounding.
  std::string rule{};
};

/// "rtol=2e-4" or "atol=3e-7", with some room, if errors of this size may be rounding; otherwise empty.
std::string toleranceCovering(const LargestErrors &largest);

} // namespace hipshift::compare
