#pragma once

#include <cstddef>
#include <string>

namespace hipshift {

/// Gives one child this process's standard input from its start, however much earlier children have read. A
/// pipe is only looked at until some child reads from it, since it may be meant for a shell loop around us.
class ReplayedInput {
public:
  ReplayedInput();
  ReplayedInput(const ReplayedInput &) = delete;
  ReplayedInput &operator=(const ReplayedInput &) = delete;
  ~ReplayedInput();

  /// What the child gets as its standard input.
  [[nodiscard]] int descriptor() const { return readEnd_; }
  /// Passes on what is there, and never waits.
  void feed();

  /// All of the input, for a child that runs elsewhere. Waits for its end.
  static std::string whole();

private:
  void endInput();

  int readEnd_ = -1;
  int writeEnd_ = -1;
  std::size_t given_ = 0;
  /// Bytes that the child can read and that have not been taken from our own input.
  std::size_t lent_ = 0;
};

} // namespace hipshift
