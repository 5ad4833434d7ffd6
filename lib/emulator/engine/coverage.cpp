#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/engine/stages.h"
#include "lib/support/text.h"

#include <llvm/IR/Module.h>

#include <set>

namespace hipshift::emulator {
namespace {

/// A plain jump often has the line of a brace that was never reached.
std::string placesOf(const llvm::BasicBlock &block) {
  std::set<std::string> places;
  for (const llvm::Instruction &instruction : block)
    if (!instruction.isTerminator() || instruction.getNumSuccessors() > 1)
      for (std::string &place : programFrames(instruction.getDebugLoc()))
        places.insert(std::move(place));
  return join({places.begin(), places.end()}, "\t");
}

} // namespace

void addCoverage(llvm::Module &module) {
  std::vector<llvm::BasicBlock *> blocks;
  std::string text;
  for (llvm::Function *function : definedFunctions(module))
    for (llvm::BasicBlock &block : *function)
      if (const std::string places = placesOf(block); !places.empty()) {
        blocks.push_back(&block);
        text += places + "\n";
      }
  KernelBuilder builder(module.getContext());
  builder.CreateGlobalString(text, placesOfBlocksSymbol, 0, &module);
  llvm::Type *type = llvm::ArrayType::get(builder.getInt8Ty(), blocks.size() + 1);
  auto *flags = llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal(blocksRunSymbol, type));
  flags->setLinkage(llvm::GlobalValue::PrivateLinkage);
  flags->setInitializer(llvm::Constant::getNullValue(type));
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    builder.SetInsertPoint(blocks[index]->getFirstNonPHIOrDbgOrAlloca());
    llvm::Value *flag = builder.offsetBy(flags, index);
    // Cores that all stored to it would fight over the cache line.
    builder.enterUnlikely(builder.CreateIsNull(builder.CreateLoad(builder.getInt8Ty(), flag)));
    builder.CreateStore(builder.getInt8(1), flag);
  }
}

} // namespace hipshift::emulator
