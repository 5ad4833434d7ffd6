#include "lib/emulator/isa/ptx/instructions/comparisons.h"

#include "lib/emulator/isa/ptx/instructions/numbers.h"

namespace hipshift::emulator::nvidia {
namespace {

using Compare = llvm::CmpInst;

/// Compares the lanes of two sources. Each result may then be combined with a third, a predicate.
class Comparison {
public:
  Comparison(Lowering &it, Type type) : it_(it) {
    const Compare::Predicate relation = takeComparison(it, type);
    const bool flushes = it.take("ftz");
    combination_ = it.takeFrom<llvm::Instruction::BinaryOps>(
        {{"and", llvm::Instruction::And}, {"or", llvm::Instruction::Or}, {"xor", llvm::Instruction::Xor}});
    for (unsigned lane = 0; lane < type.lanes; ++lane)
      lanes.push_back(it.ir.CreateCmp(relation, readNumber(it, 1, type, lane, flushes && type.isFloat()),
                                      readNumber(it, 2, type, lane, flushes && type.isFloat())));
  }

  [[nodiscard]] Value *combined(Value *holds) const {
    return combination_ ? it_.ir.CreateBinOp(*combination_, holds, it_.read(3, predicate)) : holds;
  }

  llvm::SmallVector<Value *, 2> lanes;

private:
  Lowering &it_;
  std::optional<llvm::Instruction::BinaryOps> combination_;
};

/// A second predicate gets the other lane's result, or else the opposite.
void setPredicate(Lowering &it) {
  const Comparison comparison(it, it.takeType());
  Value *second = comparison.lanes.size() > 1 ? comparison.lanes[1] : it.ir.CreateNot(comparison.lanes[0]);
  it.give(predicate, comparison.combined(comparison.lanes[0]), comparison.combined(second));
}

/// True is 1.0 in a floating-point result, and all ones in an integer.
void setRegister(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type result = it.takeType();
  const Comparison comparison(it, it.takeType());
  const unsigned bits = result.width() / comparison.lanes.size();
  llvm::APInt truth = llvm::APInt::getAllOnes(bits);
  if (result.isFloat())
    truth = result == f32 ? 0x3F800000 : result.kind == Type::Float ? 0x3C00 : 0x3F80;
  llvm::SmallVector<Value *> lanes;
  for (Value *holds : comparison.lanes)
    lanes.push_back(ir.CreateSelect(comparison.combined(holds), ir.getInt(truth), ir.getIntN(bits, 0)));
  it.give(result, packLanes(ir, lanes));
}

void select(Lowering &it) {
  const Type type = it.takeType();
  it.give(type, it.ir.CreateSelect(it.read(3, predicate), it.read(1, type), it.read(2, type)));
}

void selectBySign(Lowering &it) {
  const Type type = it.takeType();
  const Type tested = it.takeType();
  Value *value = readNumber(it, 3, tested, 0, it.take("ftz"));
  Value *isNotNegative = it.ir.CreateCmp(tested.isFloat() ? Compare::FCMP_OGE : Compare::ICMP_SGE, value,
                                         llvm::Constant::getNullValue(value->getType()));
  it.give(type, it.ir.CreateSelect(isNotNegative, it.read(1, type), it.read(2, type)));
}

} // namespace

Compare::Predicate takeComparison(Lowering &it, Type type) {
  if (type.isFloat())
    return needed(it.takeFrom<Compare::Predicate>({{"eq", Compare::FCMP_OEQ},
                                                   {"ne", Compare::FCMP_ONE},
                                                   {"lt", Compare::FCMP_OLT},
                                                   {"le", Compare::FCMP_OLE},
                                                   {"gt", Compare::FCMP_OGT},
                                                   {"ge", Compare::FCMP_OGE},
                                                   {"equ", Compare::FCMP_UEQ},
                                                   {"neu", Compare::FCMP_UNE},
                                                   {"ltu", Compare::FCMP_ULT},
                                                   {"leu", Compare::FCMP_ULE},
                                                   {"gtu", Compare::FCMP_UGT},
                                                   {"geu", Compare::FCMP_UGE},
                                                   {"num", Compare::FCMP_ORD},
                                                   {"nan", Compare::FCMP_UNO}}));
  const Compare::Predicate relation = needed(it.takeFrom<Compare::Predicate>({{"eq", Compare::ICMP_EQ},
                                                                              {"ne", Compare::ICMP_NE},
                                                                              {"lt", Compare::ICMP_ULT},
                                                                              {"le", Compare::ICMP_ULE},
                                                                              {"gt", Compare::ICMP_UGT},
                                                                              {"ge", Compare::ICMP_UGE},
                                                                              {"lo", Compare::ICMP_ULT},
                                                                              {"ls", Compare::ICMP_ULE},
                                                                              {"hi", Compare::ICMP_UGT},
                                                                              {"hs", Compare::ICMP_UGE}}));
  return type.isSigned() ? llvm::ICmpInst::getSignedPredicate(relation) : relation;
}

Handlers comparisonInstructions() {
  return {{"setp", setPredicate}, {"set", setRegister}, {"selp", select}, {"slct", selectBySign}};
}

} // namespace hipshift::emulator::nvidia
