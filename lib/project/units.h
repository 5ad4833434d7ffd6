#pragma once

#include "lib/project/project.h"

namespace hipshift::project {

/// The folder at a port's root that holds its support headers.
inline constexpr std::string_view supportFolder = "hipshift";

/// A support header in a tree that was ported before. It names CUDA's entities on purpose.
bool isSupportHeader(const SourceFile &file);

/// Whether a unit must go through the GPU compiler: a .cu or .hip file, or a .cpp file that holds kernels.
bool needsGpuCompiler(const Project &project, std::size_t unit);

/// Fills in what the sources' tokens say of their dialect, their kernels and OpenMP.
void classifySources(Project &project, const rules::RuleSet &rules);

/// Whether a file or a header that it includes shows CUDA.
bool reachesCuda(const Project &project, std::size_t source);

/// Whether a file or a header that it includes has one of these tokens.
bool reachesToken(const Project &project, std::size_t source,
                  std::initializer_list<std::string_view> spellings);

/// The user's flags for a file. C++ gets `standard`, by default nvcc's, unless they choose one.
Arguments userFlags(const Project &project, std::size_t source, const std::string &standard = "c++17");

/// Outside any #if but the include guard.
bool isAlwaysIncluded(const SourceFile &file, const Include &include);

} // namespace hipshift::project
