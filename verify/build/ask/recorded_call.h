#pragma once

#include "lib/support/process.h"

#include <optional>

namespace hipshift::build {

/// One call of a compiler or another tool by a project's build.
struct RecordedCall {
  fs::path folder;
  /// The tool's name first, and with response files read.
  Arguments arguments;
  /// Only `ending`, `status` and `err` are kept.
  ProcessResult result{};

  struct Source {
    fs::path file;
    /// It is compiled as CUDA or HIP.
    bool isGpuCode = false;
  };

  [[nodiscard]] const std::string &tool() const { return arguments.front(); }
  [[nodiscard]] bool has(std::initializer_list<std::string_view> options) const;
  /// The word after `option`.
  [[nodiscard]] std::optional<std::string> valueOf(std::string_view option) const;
  /// The words that are neither options nor their values.
  [[nodiscard]] Arguments inputs() const;
  /// The C, C++, CUDA and HIP files among them, with absolute paths.
  [[nodiscard]] std::vector<Source> sources() const;
  [[nodiscard]] bool onlyListsHeaders() const { return has({"-M", "-MM", "--generate-dependencies"}); }
  [[nodiscard]] bool links() const;
  /// The libraries that it names, as after -l.
  [[nodiscard]] Arguments libraries() const;

  /// Adds the call to a folder that several processes may write at once.
  void store(const fs::path &log) const;
  /// The calls of that folder, in the order in which they ended.
  static std::vector<RecordedCall> readAll(const fs::path &log);
};

} // namespace hipshift::build
