#pragma once

#include <utility>

#include <unistd.h>

namespace hipshift::emulator {

/// Owns a file descriptor, which may be -1.
class OpenFile {
public:
  explicit OpenFile(int number) : number_(number) {}
  OpenFile(OpenFile &&other) noexcept : number_(std::exchange(other.number_, -1)) {}
  OpenFile &operator=(OpenFile &&) = delete;
  ~OpenFile() {
    if (number_ >= 0)
      ::close(number_);
  }

  [[nodiscard]] int get() const { return number_; }

private:
  int number_;
};

} // namespace hipshift::emulator
