#pragma once

#include <vector>

namespace llvm {
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace hipshift::emulator {

/// What the chip asks of an address: nothing, or that it is a multiple of the access's size.
enum class Alignment { Any, Natural };

struct Access {
  llvm::Instruction *instruction;
  llvm::Value *pointer;
  llvm::Value *bytes;
  bool writes;
};

/// The program's own accesses, without the engine's.
std::vector<Access> accessesOf(llvm::Function &function, Alignment alignment);

} // namespace hipshift::emulator
