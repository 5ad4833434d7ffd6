#pragma once

#include "lib/buildfile/convert/build_text.h"

#include <functional>

namespace hipshift::buildfile {

/// The absolute paths in `range` that are the folder of a toolkit, such as /usr/local/cuda-12.4 for "cuda".
Words toolkitFolders(Word range, std::string_view toolkit);

/// The length of the reference to a variable for CUDA's folder that starts a text, or 0.
using ToolkitReference = std::function<std::size_t(std::string_view rest)>;

/// Points paths into the CUDA toolkit at the same things in ROCm, whose folder is spelled `rocm`, and renames
/// nvcc and the libraries' files.
void portToolkitPaths(BuildText &file, Word range, std::string_view rocm, const ToolkitReference &reference);

/// Whether `text` has the word nvcc, as the name of a program.
bool namesNvcc(std::string_view text);

} // namespace hipshift::buildfile
