#pragma once

#include "lib/rewrite/project_view.h"

namespace hipshift::rewrite {

/// A macro, such as USE_HIP, with which a project chooses between HIP's headers and CUDA's by itself.
struct OwnSwitch {
  explicit OwnSwitch(const ProjectView &view);

  /// Empty if there is none.
  std::string_view macro;
  /// Where it is first tested.
  const project::SourceFile *file = nullptr;
  source::TokenIndex token = 0;
  /// Its HIP side has an idea of its own of a warp's width, which the rest of a port would not share.
  bool setsWarpWidth = false;

  /// The macro, if the port turns it on.
  [[nodiscard]] std::string_view turnedOn() const { return setsWarpWidth ? "" : macro; }
};

} // namespace hipshift::rewrite
