#pragma once

#include "verify/trace/trace_file.h"

namespace hipshift::run {

/// A name for a file or folder that LD_PRELOAD and LD_LIBRARY_PATH can hold, which split at spaces, colons
/// and semicolons and expand dollar signs. It lasts as long as the object.
class LoaderPath {
public:
  explicit LoaderPath(const fs::path &path);

  [[nodiscard]] const std::string &name() const { return name_; }

private:
  std::optional<trace::Descriptor> descriptor_;
  std::string name_;
};

} // namespace hipshift::run
