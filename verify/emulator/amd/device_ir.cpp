#include "verify/emulator/amd/device_ir.h"

#include "verify/emulator/executor/kernel_ir.h"
#include "verify/emulator/stop.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/xxhash.h>

namespace hipshift::emu {

std::unique_ptr<llvm::Module> openDeviceModule(std::string_view bitcode, llvm::LLVMContext &context) {
  auto module = llvm::getLazyBitcodeModule(llvm::MemoryBufferRef(bitcode, "device code"), context, true);
  if (!module)
    stopAtUnsupported("this compiler's IR: " + llvm::toString(module.takeError()));
  return std::move(*module);
}

bool isDeviceVariable(const llvm::GlobalVariable &variable) {
  return variable.getAddressSpace() != Shared && !variable.getName().starts_with("llvm.");
}

std::uint64_t functionHandle(const llvm::Function &function) {
  // Even, because an odd pointer to a member function means a virtual one.
  return (llvm::xxh3_64bits(function.getName()) & 0x7FFF'FFFF'FFF0) | std::uint64_t{1} << 62;
}

} // namespace hipshift::emu
