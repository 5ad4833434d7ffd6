#pragma once

#include <string>
#include <string_view>
#include <vector>

// The names under which compilers register kernels and device variables.
namespace hipshift::types {

/// Without the marks that make a static name unique. A name that is not mangled stays as it is.
std::string demangled(std::string_view symbol);

/// "scale<float>" from "void scale<float>(float*, int)".
std::string_view kernelName(std::string_view signature);

std::vector<std::string_view> parameterTypes(std::string_view signature);

/// Thrust's, CUB's and PyTorch's kernels, and their counterparts in ROCm, which divide the same work
/// differently.
bool isLibraryKernel(std::string_view signature);

/// How a call of an emulated maths library stands in a trace, given the types of its arrays.
std::string libraryCallSignature(std::string_view function, const std::vector<std::string> &arrays);
/// Whether it is such a call, or a kernel with which a port does a library's work.
bool isLibraryCall(std::string_view signature);
inline bool isOwnKernel(std::string_view signature) {
  return !isLibraryKernel(signature) && !isLibraryCall(signature);
}

} // namespace hipshift::types
