#pragma once

#include "lib/emulator/libraries/calls/work.h"

#ifdef HIPSHIFT_EMULATE_CUDA
#include <cufftXt.h>
#else
#include <hipfft/hipfft.h>
#include <hipfft/hipfftXt.h>
#endif

#include <array>

namespace hipshift::emulator::libraries {

template <> struct Statuses<LIB(fftResult)> {
  static constexpr std::array forReasons = {CONSTANT(FFT_INVALID_PLAN), CONSTANT(FFT_INVALID_VALUE),
                                            CONSTANT(FFT_NOT_SUPPORTED), CONSTANT(FFT_INVALID_TYPE),
                                            CONSTANT(FFT_EXEC_FAILED)};
};

namespace fft {

inline constexpr int forward = -1;
inline constexpr int backward = 1;

/// The input or the output of a plan.
struct End {
  Element type = Element::ComplexFloat;
  /// The stored length of each dimension; none for the usual layout.
  std::vector<Index> stored{};
  Index stride = 1;
  Index distance = 0;
};

struct Plan : Context {
  /// Empty until the plan is made.
  std::vector<Index> lengths;
  Index members = 1;
  End input;
  End output;
  /// Those among which the data is divided, if there are several.
  std::vector<int> devices;

  /// In elements, for one member in the usual layout.
  [[nodiscard]] Index sizeOf(const End &end, bool isInPlace) const;
  void execute(const void *from, void *to, int direction) const;
};

/// A made plan, or the refusal that the vendor has for anything else.
std::shared_ptr<Plan> planOf(LIB(fftHandle) handle);

} // namespace fft
} // namespace hipshift::emulator::libraries
