#pragma once

#include "lib/emulator/isa/ptx/code/linked_code.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace hipshift::emulator::nvidia {

/// Turns `.loc` directives into the debug locations that fault reports are made from.
class SourceLines {
public:
  explicit SourceLines(llvm::LLVMContext &context) : context_(context) {}

  /// The directives must come in the order of the text, since each refers to its caller's.
  llvm::DILocation *locate(const Unit &unit, const ptx::SourceLine &line);

private:
  llvm::DIScope *scopeOf(const Unit &unit, std::uint64_t file);

  llvm::LLVMContext &context_;
  std::map<std::pair<const Unit *, std::uint64_t>, llvm::DIScope *> scopes_;
  std::map<std::pair<const Unit *, ptx::SourcePosition>, llvm::DILocation *> latest_;
};

} // namespace hipshift::emulator::nvidia
