#pragma once

#include "lib/emulator/isa/ptx/instructions/lowering.h"

namespace hipshift::emulator::nvidia {

/// .eq, .lt and the like, for operands of this type.
llvm::CmpInst::Predicate takeComparison(Lowering &it, Type type);

} // namespace hipshift::emulator::nvidia
