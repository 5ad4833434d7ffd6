#include "lib/emulator/isa/amdgpu/variables.h"

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/device_ir.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/stop.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace hipshift::emulator {
namespace {

class Initialiser {
public:
  explicit Initialiser(const llvm::DataLayout &layout) : layout_(layout) {}

  llvm::DenseMap<const llvm::Value *, std::byte *> addresses;

  /// `to` is zeroed already.
  void write(const llvm::Constant *value, std::byte *to) const {
    llvm::Type *type = value->getType();
    if (value->isNullValue() || llvm::isa<llvm::UndefValue>(value))
      return;
    if (const auto *data = llvm::dyn_cast<llvm::ConstantDataSequential>(value)) {
      std::ranges::copy(data->getRawDataValues(), reinterpret_cast<char *>(to));
    } else if (auto *structure = llvm::dyn_cast<llvm::StructType>(type)) {
      for (unsigned field = 0; field < structure->getNumElements(); ++field)
        write(value->getAggregateElement(field),
              to + layout_.getStructLayout(structure)->getElementOffset(field));
    } else if (type->isArrayTy() || type->isVectorTy()) {
      for (unsigned index = 0; const llvm::Constant *element = value->getAggregateElement(index); ++index)
        write(element, to + index * layout_.getTypeAllocSize(element->getType()).getFixedValue());
    } else {
      const unsigned bytes = layout_.getTypeStoreSize(type);
      llvm::StoreIntToMemory(bitsOf(value).zextOrTrunc(bytes * 8), reinterpret_cast<std::uint8_t *>(to),
                             bytes);
    }
  }

private:
  [[nodiscard]] llvm::APInt bitsOf(const llvm::Value *value) const {
    if (const auto *integer = llvm::dyn_cast<llvm::ConstantInt>(value))
      return integer->getValue();
    if (const auto *number = llvm::dyn_cast<llvm::ConstantFP>(value))
      return number->getValueAPF().bitcastToAPInt();
    if (const auto *function = llvm::dyn_cast<llvm::Function>(value))
      return {64, functionHandle(function->getName())};
    if (const auto *alias = llvm::dyn_cast<llvm::GlobalAlias>(value))
      return bitsOf(alias->getAliasee());
    if (llvm::isa<llvm::ConstantPointerNull>(value) || addresses.contains(value))
      return {64, reinterpret_cast<std::uintptr_t>(addresses.lookup(value))};
    if (const auto *element = llvm::dyn_cast<llvm::GEPOperator>(value))
      if (llvm::APInt offset(layout_.getIndexTypeSizeInBits(value->getType()), 0);
          element->accumulateConstantOffset(layout_, offset))
        return bitsOf(element->getPointerOperand()) + offset.sext(64);
    if (const auto *expression = llvm::dyn_cast<llvm::ConstantExpr>(value);
        expression != nullptr && expression->isCast())
      return bitsOf(expression->getOperand(0)).zextOrTrunc(64);
    stopAtUnsupported("the initialiser of one of this program's device variables");
  }

  const llvm::DataLayout &layout_;
};

} // namespace

DeviceVariables loadAmdVariables(std::string_view bitcode, int device) {
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = openDeviceModule(bitcode, context);
  Initialiser initialiser(module->getDataLayout());
  DeviceVariables variables;
  for (const llvm::GlobalVariable &variable : module->globals()) {
    if (!isDeviceVariable(variable))
      continue;
    const std::size_t size = module->getDataLayout().getTypeAllocSize(variable.getValueType());
    std::byte *start = Memory::instance().allocate({.size = size,
                                                    .kind = MemoryKind::Variable,
                                                    .device = device,
                                                    .name = llvm::demangle(variable.getName())});
    std::fill_n(start, size, std::byte());
    initialiser.addresses[&variable] = start;
    variables.table.push_back(start);
    variables.byName[variable.getName().str()] = {start, size};
  }
  for (const llvm::GlobalVariable &variable : module->globals())
    if (isDeviceVariable(variable) && variable.hasInitializer())
      initialiser.write(variable.getInitializer(), initialiser.addresses[&variable]);
  return variables;
}

} // namespace hipshift::emulator
