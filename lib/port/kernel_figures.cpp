#include "lib/port/kernel_figures.h"

#include "lib/types/signatures.h"

namespace hipshift::port {

std::string KernelFigures::name() const { return std::string(types::kernelName(types::demangled(symbol))); }

std::optional<unsigned> KernelFigures::boundAgainstSpills() const {
  constexpr unsigned largestWithRoom = 512;
  return amd.spilledRegisters > 0 && blockThreads <= largestWithRoom ? blockThreads : std::nullopt;
}

} // namespace hipshift::port
