#pragma once

#include "lib/buildfile/convert/make/roles.h"
#include "lib/buildfile/convert/ported_tree.h"
#include "lib/buildfile/read/make/plan.h"

// The passes over a Makefile, in their order. Each commits its own edits.
namespace hipshift::buildfile::make {

inline constexpr std::string_view rocmFolder = "$(ROCM_PATH)";
inline constexpr std::string_view architectureOption = "--offload-arch=$(HIP_ARCH)";
inline constexpr std::string_view platformDefinition = "-D__HIP_PLATFORM_AMD__";

/// The original Makefile, of which the file at hand is the whole or a part.
struct Original {
  const PortedTree &tree;
  Reading &reading;
  const Plan &plan;
  const Roles &roles;
  /// Where the port has the fragments that are included from outside the tree.
  const std::map<fs::path, fs::path> &broughtFragments;
};

/// nvcc's options and CUDA's libraries, in every branch.
void portOptions(BuildText &file, const Original &original);

/// Paths that lead out of the tree, to files that the port holds itself.
void portOutsidePaths(BuildText &file, const Original &original);

/// The compiler's name, and the toolkit's folder and variables.
void portToolkit(BuildText &file, const Original &original);

/// Adds what each command needs beyond its translated words, and reports what would still fail. `ported` is
/// a reading of the files as the earlier passes left them.
void completeRecipes(BuildTexts &files, const fs::path &makefile, const Reading &ported, const Plan &plan,
                     const PortedTree &tree, bool othersAreRelocatable);

/// Defines ROCM_PATH and HIP_ARCH at the top, if the file uses them.
void addDefaults(BuildText &file);

} // namespace hipshift::buildfile::make
