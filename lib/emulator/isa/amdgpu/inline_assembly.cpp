// rocPRIM and hipCUB use assembly for loads and stores that pass the caches by. That is all that is served.

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/translate.h"
#include "lib/support/text.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>

namespace hipshift::emulator {
namespace {

/// The lines, less those that only affect timing. hipCUB 6.4 puts the mnemonic of its wait in quotes.
std::vector<std::string_view> instructionsIn(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const std::string_view whole : splitLines(text))
    if (const std::string_view line = trim(whole);
        !line.empty() && std::ranges::none_of(std::array{";", "s_wait", "\"s_wait", "s_nop"},
                                              [line](const char *start) { return line.starts_with(start); }))
      lines.push_back(line);
  return lines;
}

/// 0 unless the mnemonic is a plain load or store.
unsigned accessBits(std::string_view mnemonic) {
  static const std::map<std::string_view, unsigned> widths = {
      {"byte", 8},     {"ubyte", 8},   {"sbyte", 8},     {"b8", 8},     {"short", 16},
      {"ushort", 16},  {"sshort", 16}, {"b16", 16},      {"dword", 32}, {"b32", 32},
      {"dwordx2", 64}, {"b64", 64},    {"dwordx4", 128}, {"b128", 128}};
  const std::vector<std::string_view> words = split(mnemonic, '_');
  const bool isAccess = words.size() == 3 && isOneOf(words[0], {"flat", "global", "ds"}) &&
                        isOneOf(words[1], {"load", "store", "read", "write"}) && widths.contains(words[2]);
  return isAccess ? widths.at(words[2]) : 0;
}

template <class Access> Access *makeAtomic(Access *access, unsigned bits) {
  access->setAlignment(llvm::Align(bits / 8));
  access->setAtomic(llvm::AtomicOrdering::Monotonic);
  return access;
}

bool lowerAccess(llvm::CallInst *call, std::string_view mnemonic) {
  const unsigned bits = accessBits(mnemonic);
  const bool loads = !call->getType()->isVoidTy();
  // Any further operand is the count of the wait that follows.
  if (bits == 0 || call->arg_size() < (loads ? 1 : 2) || !call->getArgOperand(0)->getType()->isPointerTy())
    return false;
  KernelBuilder builder(call);
  llvm::Type *inMemory = builder.getIntNTy(bits);
  llvm::Type *inRegister = loads ? call->getType() : call->getArgOperand(1)->getType();
  llvm::Type *asInteger = builder.getIntNTy(call->getDataLayout().getTypeSizeInBits(inRegister));
  if (loads) {
    llvm::Value *value = makeAtomic(builder.CreateLoad(inMemory, call->getArgOperand(0)), bits);
    const bool isSigned = contains(mnemonic, "_sbyte") || contains(mnemonic, "_sshort");
    replaceInstruction(
        call, builder.CreateBitOrPointerCast(builder.CreateIntCast(value, asInteger, isSigned), inRegister));
  } else {
    llvm::Value *value = builder.CreateZExtOrTrunc(
        builder.CreateBitOrPointerCast(call->getArgOperand(1), asInteger), inMemory);
    makeAtomic(builder.CreateStore(value, call->getArgOperand(0)), bits);
    call->eraseFromParent();
  }
  return true;
}

/// The first two operands in their own order, and nothing that is added to the address.
bool hasPlainOperands(std::string_view line) {
  return contains(line, " $0, $1") && !contains(line, "$2") && !contains(line, "offset");
}

} // namespace

bool lowerInlineAssembly(llvm::CallInst *call) {
  const auto *assembly = llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand());
  if (assembly == nullptr)
    return false;
  const std::string text(assembly->getAsmString());
  const std::vector<std::string_view> lines = instructionsIn(text);
  // Empty assembly hides a value from the optimiser, or orders memory.
  if (lines.empty() && (call->use_empty() ||
                        (call->arg_size() == 1 && call->getArgOperand(0)->getType() == call->getType()))) {
    replaceInstruction(call, call->use_empty() ? nullptr : call->getArgOperand(0));
  } else if (lines.size() != 1 || !hasPlainOperands(lines.front()) ||
             !lowerAccess(call, split(lines.front(), ' ').front())) {
    KernelBuilder(call).stop(StopKind::Unsupported, "the inline assembly `" + printable(text) + "`");
    replaceInstruction(call, nullptr);
  }
  return true;
}

} // namespace hipshift::emulator
