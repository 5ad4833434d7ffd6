#include "lib/emulator/engine/kernel_ir.h"

#include "lib/support/text.h"

#include "lib/emulator/settings.h"
#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace hipshift::emulator {
namespace {

constexpr llvm::StringLiteral synchronisationName = "emu.synchronisation";

std::string frameOf(const llvm::DILocation &location) {
  llvm::StringRef file = location.getFilename();
  file.consume_front("./");
  return file.str() + ":" + std::to_string(location.getLine());
}

} // namespace

bool isToolchainHeader(std::string_view path) {
  return std::ranges::any_of(std::array{"/include/hip", "/include/rocprim/", "/include/thrust/",
                                        "/include/cub/", "/include/cuda/", "/include/cooperative_groups",
                                        "/include/c++/", "/lib/clang/", "/targets/x86_64-linux/"},
                             [path](std::string_view part) { return contains(path, part); });
}

llvm::CallInst *asPrimitive(llvm::Value *value, llvm::StringRef name) {
  auto *call = llvm::dyn_cast<llvm::CallInst>(value);
  return call != nullptr && call->getCalledOperand()->getName() == name ? call : nullptr;
}

std::vector<llvm::Instruction *> instructionsOf(llvm::Function &function) {
  const auto all = llvm::make_pointer_range(llvm::instructions(function));
  return {all.begin(), all.end()};
}

std::vector<llvm::Function *> definedFunctions(llvm::Module &module) {
  std::vector<llvm::Function *> functions;
  for (llvm::Function &function : module)
    if (!function.isDeclaration())
      functions.push_back(&function);
  return functions;
}

void replaceInstruction(llvm::Instruction *instruction, llvm::Value *replacement) {
  if (!instruction->use_empty())
    instruction->replaceAllUsesWith(
        replacement != nullptr ? replacement : llvm::Constant::getNullValue(instruction->getType()));
  instruction->eraseFromParent();
}

void makePure(llvm::CallInst *call) {
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::WillReturn);
}

void markLaunchDataFixed(llvm::Function &kernel) {
  for (llvm::Instruction *instruction : instructionsOf(kernel))
    if (auto *load = llvm::dyn_cast<llvm::LoadInst>(instruction);
        load != nullptr &&
        asPrimitive(llvm::getUnderlyingObject(load->getPointerOperand()), primitive::launchData) != nullptr)
      load->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(load->getContext(), {}));
}

std::uint64_t functionHandle(llvm::StringRef name) {
  // Even, because an odd pointer to a member function means a virtual one.
  return (llvm::xxh3_64bits(name) & 0x7FFF'FFFF'FFF0) | std::uint64_t{1} << 62;
}

std::vector<std::string> programFrames(const llvm::DILocation *location) {
  std::vector<std::string> frames;
  // Line 0 marks code that the optimiser merged from several lines.
  for (; location != nullptr; location = location->getInlinedAt())
    if (location->getLine() != 0 &&
        !isToolchainHeader((location->getDirectory() + "/" + location->getFilename()).str()))
      frames.push_back(frameOf(*location));
  return frames;
}

std::string describeLocation(const llvm::DILocation *location) {
  if (location == nullptr)
    return "an unknown line";
  const std::vector<std::string> frames = programFrames(location);
  return frames.empty() ? frameOf(*location) : join(frames, ", called from ");
}

void setSynchronisation(llvm::Instruction *access, unsigned flags) {
  access->setMetadata(synchronisationName,
                      llvm::MDNode::get(access->getContext(), llvm::ConstantAsMetadata::get(
                                                                  KernelBuilder(access).getInt32(flags))));
}

unsigned synchronisationOf(const llvm::Instruction *instruction) {
  if (const llvm::MDNode *stated = instruction->getMetadata(synchronisationName))
    return llvm::mdconst::extract<llvm::ConstantInt>(stated->getOperand(0))->getZExtValue();
  const llvm::AtomicOrdering ordering =
      llvm::TypeSwitch<const llvm::Instruction *, llvm::AtomicOrdering>(instruction)
          .Case<llvm::LoadInst, llvm::StoreInst, llvm::AtomicRMWInst, llvm::FenceInst>(
              [](const auto *access) { return access->getOrdering(); })
          .Case([](const llvm::AtomicCmpXchgInst *exchange) { return exchange->getSuccessOrdering(); })
          .Default(llvm::AtomicOrdering::NotAtomic);
  return (llvm::isAcquireOrStronger(ordering) ? Acquires : 0U) |
         (llvm::isReleaseOrStronger(ordering) ? Releases : 0U) |
         (instruction->isVolatile() && !instruction->isAtomic() ? OnlyVolatile : 0U);
}

void KernelBuilder::noteFence(unsigned flags) {
  if (settings().races != protocol::Races::Off)
    call(primitive::fence, getVoidTy(), {getInt32(flags)});
}

llvm::CallInst *KernelBuilder::call(llvm::StringRef name, llvm::Type *result,
                                    llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::SmallVector<llvm::Type *> types;
  for (const llvm::Value *argument : arguments)
    types.push_back(argument->getType());
  llvm::CallInst *instruction = CreateCall(
      GetInsertBlock()->getModule()->getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)),
      arguments);
  instruction->setDoesNotThrow();
  return instruction;
}

llvm::CallInst *KernelBuilder::callHere(llvm::StringRef name, llvm::Type *result,
                                        llvm::SmallVector<llvm::Value *> arguments) {
  arguments.append({context(), item(), location()});
  return call(name, result, arguments);
}

llvm::Value *KernelBuilder::clock(int kilohertz) {
  llvm::CallInst *ticks = call("emu.clock", getInt64Ty(), {getInt64(kilohertz)});
  ticks->addFnAttr(llvm::Attribute::get(getContext(), changesByItself));
  return ticks;
}

llvm::Value *KernelBuilder::launchNumber() {
  llvm::CallInst *number = call("emu.launch_number", getInt64Ty(), {context()});
  number->addFnAttr(llvm::Attribute::get(getContext(), changesByItself));
  return number;
}

llvm::Value *KernelBuilder::isBetween(llvm::Value *pointer, std::size_t startField, std::size_t endField) {
  return CreateAnd(CreateICmpUGE(pointer, contextField(getPtrTy(), startField)),
                   CreateICmpULT(pointer, contextField(getPtrTy(), endField)));
}

llvm::Value *KernelBuilder::isShared(llvm::Value *pointer) {
  return isBetween(pointer, offsetof(emulator::Context, shared), offsetof(emulator::Context, frames));
}

llvm::Value *KernelBuilder::isPrivate(llvm::Value *pointer) {
  return CreateOr(
      isBetween(pointer, offsetof(emulator::Context, frames), offsetof(emulator::Context, framesEnd)),
      isBetween(pointer, offsetof(emulator::Context, stackStart), offsetof(emulator::Context, stackEnd)));
}

llvm::Value *KernelBuilder::loadFixed(llvm::Type *type, llvm::Value *base, std::size_t offset) {
  llvm::LoadInst *load = CreateAlignedLoad(type, offset == 0 ? base : offsetBy(base, offset), llvm::Align(1));
  load->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(getContext(), {}));
  return load;
}

llvm::Value *KernelBuilder::groupId(unsigned dimension) {
  return contextField(getInt32Ty(), offsetof(emulator::Context, groupId) + dimension * sizeof(std::uint32_t));
}

llvm::Value *KernelBuilder::global(unsigned index) {
  return loadFixed(getPtrTy(), contextField(getPtrTy(), offsetof(emulator::Context, globals)),
                   index * sizeof(void *));
}

llvm::CallInst *KernelBuilder::site(SiteKind kind, std::uint32_t operation, std::uint64_t immediate,
                                    llvm::ArrayRef<llvm::Value *> operands, llvm::Type *result) {
  llvm::SmallVector<llvm::Value *> arguments = {getInt32(static_cast<std::uint32_t>(kind)),
                                                getInt32(operation), getInt64(immediate)};
  const std::size_t count = arguments.size() + std::tuple_size_v<decltype(Registers::operands)>;
  arguments.append(operands.begin(), operands.end());
  arguments.resize(count, llvm::PoisonValue::get(getInt32Ty()));
  return call(primitive::site, result != nullptr ? result : getInt64Ty(), arguments);
}

llvm::Value *KernelBuilder::knownSite(llvm::StringRef meaning, std::uint32_t operation,
                                      llvm::SmallVector<llvm::Value *> operands, llvm::Value *members,
                                      llvm::Type *result) {
  operands.resize(3, llvm::PoisonValue::get(getInt32Ty()));
  if (members != nullptr)
    operands.push_back(members);
  llvm::CallInst *made =
      site(members != nullptr ? SiteKind::Collective : SiteKind::CrossLane, operation, 0, operands, result);
  made->addFnAttr(llvm::Attribute::get(getContext(), meaning));
  return made;
}

llvm::Value *KernelBuilder::readLane(std::uint32_t operation, llvm::Value *value, llvm::Value *otherwise,
                                     llvm::Value *source, llvm::Value *members) {
  return knownSite(readsLane, operation, {value, otherwise, source}, members, getInt32Ty());
}

llvm::Value *KernelBuilder::ballot(std::uint32_t operation, llvm::Value *holds, llvm::Value *members) {
  return knownSite(collectsVotes, operation, {CreateZExt(holds, getInt32Ty())}, members, getInt64Ty());
}

void KernelBuilder::awaitMembers(std::uint32_t operation, llvm::Value *members) {
  knownSite(onlyWaits, operation, {}, members, getInt64Ty());
}

llvm::Value *KernelBuilder::matrixRegisters() {
  constexpr llvm::StringLiteral mark = "emu.matrix_registers";
  llvm::BasicBlock &entry = GetInsertBlock()->getParent()->getEntryBlock();
  for (llvm::Instruction &instruction : entry)
    if (instruction.hasMetadata(mark))
      return &instruction;
  llvm::AllocaInst *registers =
      KernelBuilder(&entry.front())
          .CreateAlloca(llvm::ArrayType::get(getInt64Ty(), sizeof(MatrixRegisters) / 8));
  registers->setMetadata(mark, llvm::MDNode::get(getContext(), {}));
  return registers;
}

void KernelBuilder::stop(StopKind kind, const llvm::Twine &message) {
  llvm::CallInst *instruction =
      callHere("emu.stop", getVoidTy(),
               {getInt32(static_cast<std::uint32_t>(kind)), CreateGlobalString(message.str())});
  instruction->setDoesNotReturn();
  instruction->addFnAttr(llvm::Attribute::Cold);
}

void KernelBuilder::enterUnlikely(llvm::Value *condition) {
  const llvm::DebugLoc line = getCurrentDebugLocation();
  SetInsertPoint(llvm::SplitBlockAndInsertIfThen(
      condition, GetInsertPoint(), false, llvm::MDBuilder(getContext()).createUnlikelyBranchWeights()));
  SetCurrentDebugLocation(line);
}

} // namespace hipshift::emulator
