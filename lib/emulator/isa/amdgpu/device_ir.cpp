#include "lib/emulator/isa/amdgpu/device_ir.h"

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/stop.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>

namespace hipshift::emulator {

std::unique_ptr<llvm::Module> openDeviceModule(std::string_view bitcode, llvm::LLVMContext &context) {
  auto module = llvm::getLazyBitcodeModule(llvm::MemoryBufferRef(bitcode, "device code"), context, true);
  if (!module)
    stopAtUnsupported("this compiler's IR: " + llvm::toString(module.takeError()));
  return std::move(*module);
}

bool isDeviceVariable(const llvm::GlobalVariable &variable) {
  return variable.getAddressSpace() != Shared && !variable.getName().starts_with("llvm.");
}

} // namespace hipshift::emulator
