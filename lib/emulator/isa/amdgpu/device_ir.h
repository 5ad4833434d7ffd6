#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace llvm {
class GlobalVariable;
class LLVMContext;
class Module;
} // namespace llvm

// What loading a code object's variables and translating its kernels must agree on.
namespace hipshift::emulator {

/// Function bodies are read only on demand.
std::unique_ptr<llvm::Module> openDeviceModule(std::string_view bitcode, llvm::LLVMContext &context);

/// Whether a variable lives in device memory. A launch's table lists those, in the module's order.
bool isDeviceVariable(const llvm::GlobalVariable &variable);

} // namespace hipshift::emulator
