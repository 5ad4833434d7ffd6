#include "lib/port/kernel_figures.h"

#include "lib/types/signatures.h"

namespace hipshift::port {

std::string KernelFigures::name() const { return std::string(types::kernelName(types::demangled(symbol))); }

} // namespace hipshift::port
