#pragma once

#include "lib/emulator/api/common/kernels.h"

// Code that a program loads while it runs. A kernel's handle then stands for its function on the host.
namespace hipshift::emulator {

/// These throw Refusal, and give or take the vendor's handles as plain pointers.
void *loadModule(const void *image);
void *loadModuleFile(const char *path);
void unloadModule(void *module);
void *functionOfModule(void *module, const char *name);
void giveVariableOfModule(void **start, std::size_t *bytes, void *module, const char *name);

/// For the numbers that CUfunction_attribute and hipFunction_attribute share.
int attributeOfKernel(const void *function, int attribute);

namespace vendor {
/// Copies what it needs. Null if the image is none of this vendor's.
std::unique_ptr<DeviceProgram> loadImage(const char *image);
} // namespace vendor

} // namespace hipshift::emulator
