#pragma once

#include "lib/emulator/engine/compiler.h"
#include "lib/emulator/isa/ptx/code/kernel_plan.h"

namespace hipshift::emulator::nvidia {

/// Turns a kernel's PTX, with all that it calls, into the engine's IR.
KernelModule translateKernel(const KernelPlan &plan, llvm::LLVMContext &context);

} // namespace hipshift::emulator::nvidia
